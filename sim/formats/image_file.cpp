#include "sim/formats/image_file.h"

#include <cmath>

#include "sim/core/names.h"
#include "sim/formats/dds.h"
#include "sim/formats/exr.h"
#include "sim/formats/other_images.h"
#include "sim/formats/png.h"

namespace glint {
namespace {

struct Ending {
  std::string_view name;
  const char* format;  // as OpenImageIO calls it
};

constexpr std::array kEndings = {Ending{".dds", "dds"},   Ending{".exr", "openexr"}, Ending{".png", "png"},
                                 Ending{".tga", "targa"}, Ending{".tif", "tiff"},    Ending{".tiff", "tiff"},
                                 Ending{".tx", "tiff"},   Ending{".hdr", "hdr"},     Ending{".jpg", "jpeg"},
                                 Ending{".jpeg", "jpeg"}, Ending{".webp", "webp"},   Ending{".bmp", "bmp"}};

constexpr size_t kMostExrHeaderBytes = size_t{4} << 20;  // with its table of tiles

bool is_ktx(const Path& path) { return lower_case(path.extension().string()).starts_with(".ktx"); }

TexelLayout layout_of(const Interleaved& level) {
  const int channels = level.channel_count;
  TexelLayout layout{.bits = channels * level.bits, .is_float = level.bits == 32, .grey = channels <= 2};
  for (int c = 0; c < channels; ++c) layout.fields[channels == 2 && c == 1 ? 3 : c] = {c * level.bits, level.bits};
  return layout;
}

// With nothing wanted, it only describes the file.
Raster decode_interleaved(const char* format, std::string_view file, const std::optional<ChannelSet>& wanted) {
  std::vector<std::pair<Interleaved, Bytes>> levels;
  const LevelSink room_for = [&](const Interleaved& level) -> char* {
    check_size(level.size.width, level.size.height);
    const size_t bytes = wanted ? layout_of(level).bytes(level.size) : 0;
    Bytes& room = levels.emplace_back(level, Bytes(bytes, '\0')).second;
    return wanted ? room.data() : nullptr;
  };
  std::string_view(format) == "png" ? decode_png(file, room_for) : decode_by_module(format, file, room_for);
  const Interleaved& top = levels[0].first;
  Raster raster{{.size = top.size,
                 .level_count = static_cast<int>(levels.size()),
                 .tag = std::string_view(format) == "hdr" ? CurveTag::kLinear : CurveTag::kNone,
                 .is_float = top.bits == 32,
                 .gpu_bits_per_texel = static_cast<double>((top.channel_count == 3 ? 4 : top.channel_count) * top.bits),
                 .premultiplied = top.premultiplied},
                {}};
  if (!wanted) return raster;
  raster.sample = sample_texels(layout_of(top), levels[0].second, top.size);
  for (const auto& [level, bytes] : levels)
    raster.levels.push_back(decode_texels(layout_of(level), bytes, Rect::of(level.size), *wanted));
  return raster;
}

template <class Read>
auto with_format(const InputFile& file, const Read& read) {
  file.start(0);  // for the plain message of a missing file
  try {
    if (is_ktx(file.path())) throw InputError("KTX and KTX2 are not supported; save it as PNG or DDS");
    return read(find_named(kEndings, file.path().extension().string(), "kind of image").format);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.path().string(), error.what());
  }
}

void require_finite(const Plane& plane, size_t level) {
  for (int y = 0; y < plane.rect().y1; ++y) {
    for (int x = 0; x < plane.rect().x1; ++x) {
      if (!(std::abs(plane(x, y)) < 1e15F)) {  // past this, squares overflow
        throw InputError("texel ({}, {}) of level {} is infinite or not a number; paint over it", x, y, level);
      }
    }
  }
}

}  // namespace

bool names_an_image(const Path& path) {
  return is_ktx(path) || std::ranges::contains(kEndings, lower_case(path.extension().string()), &Ending::name);
}

RasterInfo probe_image(const InputFile& file) {
  return with_format(file, [&](const std::string& format) {
    if (format == "dds") return read_dds_header(file.start(kMostDdsHeaderBytes), file.size()).info;
    if (format == "openexr") return probe_exr(file.start(kMostExrHeaderBytes));
    return decode_interleaved(format.c_str(), file.start(file.size()), std::nullopt).info;
  });
}

Raster read_image(const InputFile& file, const ChannelSet& wanted) {
  const std::shared_ptr<const Bytes> bytes = file.read();
  return with_format(file, [&](const std::string& format) {
    Raster raster = format == "dds"       ? decode_dds(*bytes, wanted)
                    : format == "openexr" ? decode_exr(*bytes)
                                          : decode_interleaved(format.c_str(), *bytes, wanted);
    for (size_t level = 0; raster.info.is_float && level < raster.levels.size(); ++level) {
      for (int c = 0; c < 4; ++c) {
        if (wanted[c] && raster.levels[level][c]) require_finite(*raster.levels[level][c], level);
      }
    }
    return raster;
  });
}

}  // namespace glint
