// The only file that includes OpenImageIO, whose header changes how fmt reports errors: so no fmt call is made here.
#include "sim/formats/dds_header.h"
#include "sim/formats/image_module.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

namespace glintsim {
namespace {

constexpr float kGifFramesPerSecond = 12.5F;

std::unique_ptr<OIIO::ImageInput> open(const Path& path) {
  static const bool single_threaded = OIIO::attribute("threads", 1) && OIIO::attribute("try_all_readers", 0);
  static_cast<void>(single_threaded);
  OIIO::ImageSpec config;
  config.attribute("oiio:UnassociatedAlpha", 1);
  auto input = OIIO::ImageInput::open(path.string(), &config);
  if (!input) refuse_image(OIIO::geterror());
  return input;
}

RasterInfo describe(OIIO::ImageInput& input) {
  const OIIO::ImageSpec& spec = input.spec();
  check_size(spec.width, spec.height);
  if (spec.depth > 1 || spec.nchannels < 1) refuse_image("it is not a 2D image");
  RasterInfo info{.size = {spec.width, spec.height}, .is_float = spec.format.is_floating_point()};
  if (std::string_view(input.format_name()) == "hdr") info.tag = CurveTag::kLinear;
  info.gpu_bits_per_texel = static_cast<double>((spec.nchannels == 3 ? 4 : spec.nchannels) * spec.format.size() * 8);
  return info;
}

// TIFF keeps mips as mip levels if it was saved as a texture, and otherwise as further images.
bool seek_level(OIIO::ImageInput& input, Size size, int level) {
  if (level >= size.full_levels() || !(input.seek_subimage(0, level) || input.seek_subimage(level, 0))) return false;
  return Size{input.spec().width, input.spec().height} == size.at_level(level);
}

RasterInfo probe(const Path& path) {
  const auto input = open(path);
  RasterInfo info = describe(*input);
  while (seek_level(*input, info.size, info.level_count)) ++info.level_count;
  input->geterror();
  return info;
}

std::string read_level(OIIO::ImageInput& input, int channels, const OIIO::TypeDesc& type) {
  std::string bytes(input.spec().image_pixels() * channels * type.size(), '\0');
  if (!input.read_image(input.current_subimage(), input.current_miplevel(), 0, channels, type, bytes.data())) {
    refuse_image(input.geterror());
  }
  return bytes;
}

void read(const Path& path, const std::function<void(const Interleaved&)>& take_level) {
  const auto input = open(path);
  const Size size = describe(*input).size;
  for (int level = 0; level == 0 || seek_level(*input, size, level); ++level) {
    const OIIO::TypeDesc native = input->spec().format;
    const OIIO::TypeDesc type = native == OIIO::TypeUInt8 || native == OIIO::TypeUInt16 ? native : OIIO::TypeFloat;
    const int channels = std::min(4, input->spec().nchannels);
    take_level({size.at_level(level), channels, static_cast<int>(8 * type.size()), read_level(*input, channels, type)});
  }
  input->geterror();
}

std::string decode_bc7(std::string_view blocks, Size size) {
  std::string file = write_dds_header(block_layout(Blocks::kBc7), size, 1, false).append(blocks);
  OIIO::Filesystem::IOMemReader memory(file.data(), file.size());
  const auto input = OIIO::ImageInput::create("dds");
  OIIO::ImageSpec spec;
  if (!input || !input->set_ioproxy(&memory) || !input->open("blocks.dds", spec))
    refuse_image(input ? input->geterror() : OIIO::geterror());
  return read_level(*input, 4, OIIO::TypeUInt8);
}

std::string encode(const std::string& name, std::span<const ByteImage> frames) {
  OIIO::Filesystem::IOVecOutput memory;
  const auto output = OIIO::ImageOutput::create(name, &memory);
  if (!output) throw std::runtime_error(OIIO::geterror());
  OIIO::ImageSpec spec(frames[0].size.width, frames[0].size.height, frames[0].channel_count, OIIO::TypeUInt8);
  spec.attribute("oiio:UnassociatedAlpha", 1);
  spec.attribute("png:compressionLevel", 3);
  if (frames.size() > 1) spec.attribute("FramesPerSecond", kGifFramesPerSecond);
  bool written = true;
  for (const ByteImage& frame : frames) {
    const auto mode = &frame == frames.data() ? OIIO::ImageOutput::Create : OIIO::ImageOutput::AppendSubimage;
    written = written && output->open(name, spec, mode) && output->write_image(OIIO::TypeUInt8, frame.bytes.data());
  }
  if (!written || !output->close()) throw std::runtime_error(output->geterror());
  return {memory.buffer().begin(), memory.buffer().end()};
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name that dlsym looks up
extern "C" const ImageModule glintsim_image_module = {
    probe, read, decode_bc7,
    [](const ByteImage& image) {
      return encode("image.png", {&image, 1});
    },
    [](std::span<const ByteImage> frames) { return encode("image.gif", frames); }};

}  // namespace glintsim
