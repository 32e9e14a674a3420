// From image files to a map's channels.
#pragma once

#include <optional>
#include <span>

#include "sim/core/files.h"
#include "sim/formats/array_image.h"
#include "sim/formats/map_role.h"
#include "sim/formats/raster.h"

namespace glint {

constexpr int kAlphaChannel = 3;

// How a packed map's stored value becomes the role's.
enum class Remap : std::uint8_t {
  kNone,
  kLabPbrMetal,    // 1 from code 230 up, else 0
  kBlinnExponent,  // a factor on `exponent`, which gives the roughness
};

struct MapFile {
  MapRole role = kMaskRole;
  std::vector<InputFilePtr> files{};  // one with its mips, or one a level
  std::vector<int> channels{};        // of R, G, B, A; empty for the usual ones
  bool green_up = false;              // the normal's y points against v
  bool flip_rows = false;
  std::optional<bool> is_signed{};  // for a normal map of floats; by default, whether it has negative values
  std::optional<bool> invert{};
  Remap remap = Remap::kNone;
  float exponent = 0;
  std::shared_ptr<const ArrayImage> array{};  // in place of the files

  bool operator==(const MapFile&) const = default;
  std::string name() const { return array ? array->name() : files.empty() ? std::string() : files[0]->path().string(); }
};

// What the files hold together. Reads only their headers.
RasterInfo probe_map(const MapFile& file);

// One chain for each of the role's channels.
std::vector<MipChain> read_map(const MapFile& file);

// Gives decoded codes their meaning, in place where it can.
std::vector<MipChain> interpret_map(const MapFile& file, Raster raster);

}  // namespace glint
