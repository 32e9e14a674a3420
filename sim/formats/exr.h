// OpenEXR with authored mips: the lossless form of a bake.
#pragma once

#include <span>
#include <string>

#include "sim/core/files.h"
#include "sim/formats/raster.h"

namespace glint {

// From the first bytes of a file, which must hold its header.
RasterInfo probe_exr(std::string_view start);
Raster decode_exr(std::string_view bytes);

// `levels[level][channel]`: one level, or a full chain. One channel is written as Y, more as R, G, B, A.
Bytes encode_exr(Size size, std::span<const std::vector<PlanePtr>> levels);

}  // namespace glint
