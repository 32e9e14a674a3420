#include "sim/formats/image_file.h"

#include <cmath>

#include "sim/formats/dds.h"
#include "sim/formats/exr.h"
#include "sim/formats/image_module.h"
#include "sim/support/names.h"

namespace glintsim {
namespace {

RasterInfo probe_dds(const Path& path) {
  const std::string start = read_file(path, kMostDdsHeaderBytes);
  return read_dds_header(start, std::filesystem::file_size(path)).info;
}

Raster read_dds(const Path& path, const ChannelSet& wanted) { return decode_dds(read_file(path), wanted); }

RasterInfo probe_by_module(const Path& path) { return image_module().probe(path); }

Raster read_by_module(const Path& path, const ChannelSet& wanted) {
  Raster raster{probe_by_module(path), {}};
  image_module().read(path, [&](const Interleaved& level) {
    const int channels = level.channel_count;
    TexelLayout layout{.bits = channels * level.bits, .is_float = level.bits == 32, .grey = channels <= 2};
    for (int c = 0; c < channels; ++c) layout.fields[channels == 2 && c == 1 ? 3 : c] = {c * level.bits, level.bits};
    raster.levels.push_back(decode_texels(layout, level.bytes, Rect::of(level.size), wanted));
  });
  return raster;
}

struct Reader {
  std::string_view name;
  RasterInfo (*probe)(const Path&) = probe_by_module;
  Raster (*read)(const Path&, const ChannelSet&) = read_by_module;
};

constexpr std::array kReaders = {Reader{".dds", probe_dds, read_dds},
                                 Reader{".exr", probe_exr, read_exr},
                                 Reader{".png"},
                                 Reader{".tga"},
                                 Reader{".tif"},
                                 Reader{".tiff"},
                                 Reader{".tx"},
                                 Reader{".hdr"}};

template <class Read>
auto with_reader(const Path& path, const Read& read) {
  read_file(path, 0);  // for the plain message of a missing file
  try {
    return read(find_named(kReaders, path.extension().string(), "kind of image"));
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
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
  return std::ranges::count(kReaders, lower_case(path.extension().string()), &Reader::name) > 0;
}

RasterInfo probe_image(const Path& path) {
  return with_reader(path, [&](const Reader& reader) { return reader.probe(path); });
}

Raster read_image(const Path& path, const ChannelSet& wanted) {
  return with_reader(path, [&](const Reader& reader) {
    Raster raster = reader.read(path, wanted);
    for (size_t level = 0; raster.info.is_float && level < raster.levels.size(); ++level) {
      for (const auto& plane : raster.levels[level]) {
        if (plane) require_finite(*plane, level);
      }
    }
    return raster;
  });
}

}  // namespace glintsim
