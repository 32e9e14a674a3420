// PNG, TGA, TIFF, HDR, GIF and BC7, through OpenImageIO. That library takes longer to load than a whole table takes to
// measure, so it lives in a module beside ours that is loaded on first use.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "sim/formats/raster.h"
#include "sim/support/files.h"

namespace glintsim {

// One level, interleaved: bytes or 16-bit words where the file has them, otherwise floats.
struct Interleaved {
  Size size;
  int channel_count = 0;
  int bits = 8;
  std::string_view bytes;
};

// Files that cannot be read throw an InputError.
struct ImageModule {
  RasterInfo (*probe)(const Path& path);
  void (*read)(const Path& path, const std::function<void(const Interleaved&)>& take_level);
  std::string (*decode_bc7)(std::string_view blocks, Size size);  // to RGBA8
  std::string (*encode_png)(const ByteImage& image);
  std::string (*encode_gif)(std::span<const ByteImage> frames);
};

const ImageModule& image_module();

}  // namespace glintsim
