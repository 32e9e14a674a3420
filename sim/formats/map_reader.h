// From image files to a map's channels.
#pragma once

#include <optional>
#include <span>

#include "sim/formats/map_role.h"
#include "sim/formats/raster.h"
#include "sim/support/files.h"

namespace glintsim {

struct MapFile {
  MapRole role = kMaskRole;
  std::vector<Path> paths{};    // one file with its mips, or one file a level
  std::vector<int> channels{};  // of R, G, B, A; empty for the usual ones
  bool green_up = false;        // the normal's y points against v
  bool flip_rows = false;
  std::optional<bool> is_signed{};  // for a normal map of floats; by default, whether it has negative values
};

// What the files hold together. Reads only their headers.
RasterInfo probe_map(const MapFile& file);

// One chain for each of the role's channels.
std::vector<MipChain> read_map(const MapFile& file);

// Gives decoded codes their meaning, in place where it can.
std::vector<MipChain> interpret_map(const MapFile& file, Raster raster);

}  // namespace glintsim
