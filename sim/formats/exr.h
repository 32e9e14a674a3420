// OpenEXR with authored mips: the lossless form of a bake.
#pragma once

#include <span>
#include <string>

#include "sim/formats/raster.h"
#include "sim/support/files.h"

namespace glintsim {

RasterInfo probe_exr(const Path& path);
Raster read_exr(const Path& path, const ChannelSet& wanted);

// `levels[level][channel]`: one level, or a full chain. One channel is written as Y, more as R, G, B, A.
std::string encode_exr(Size size, std::span<const std::vector<PlanePtr>> levels);

}  // namespace glintsim
