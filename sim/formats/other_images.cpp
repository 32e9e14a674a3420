#include "sim/formats/other_images.h"

#include "sim/core/error.h"
#include "sim/core/platform.h"
#include "sim/formats/dds_header.h"

namespace glint {
namespace {

// TIFF's default is one bit a sample, and OpenImageIO takes a file that relies on it for eight.
void require_bits_per_sample(std::string_view file) {
  const auto number = [&](size_t at, size_t bytes) {
    size_t value = 0;
    for (size_t i = 0; i < bytes && at + bytes <= file.size(); ++i)
      value |= size_t{static_cast<unsigned char>(file[at + i])} << 8 * (file[0] == 'I' ? i : bytes - 1 - i);
    return value;
  };
  constexpr size_t kClassicTiff = 42;
  constexpr size_t kBitsPerSample = 258;
  constexpr size_t kEntryBytes = 12;
  const size_t directory = number(4, 4);
  const size_t entries = number(directory, 2);
  if (number(2, 2) != kClassicTiff || entries == 0) return;
  for (size_t entry = 0; entry < entries; ++entry) {
    if (number(directory + 2 + entry * kEntryBytes, 2) == kBitsPerSample) return;
  }
  throw InputError(
      "it is a 1-bit TIFF with no BitsPerSample tag, which cannot be read; save it with 8 bits, or as PNG");
}

}  // namespace

void decode_by_module(const char* format, std::string_view file, const LevelSink& room_for) {
  if (std::string_view(format) == "tiff") require_bits_per_sample(file);
  static const ImageDecoder kDecode =
      *static_cast<const ImageDecoder*>(load_from_module(GLINTSIM_IMAGE_MODULE, "glintsim_image_decoder"));
  try {
    kDecode(format, file, room_for);
  } catch (const std::invalid_argument& failure) {
    refuse_image(failure.what());
  }
}

Bytes decode_bc7(std::string_view blocks, Size size) {
  Bytes texels(4 * size.area(), '\0');
  decode_by_module("dds", Bytes(write_dds_header(block_layout(Blocks::kBc7), size, 1, false)).append(blocks),
                   [&](const Interleaved& /*level*/) { return texels.data(); });
  return texels;
}

}  // namespace glint
