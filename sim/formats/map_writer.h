// From a map's channels to the bytes that store it.
#pragma once

#include <span>
#include <string>

#include "sim/formats/map_role.h"
#include "sim/formats/raster.h"

namespace glint {

enum class Storage : std::uint8_t { kFloat, kUnorm8, kBlocks };

// A map's chains, each of them whole or a constant.
struct StoredMap {
  MapRole role;
  std::span<const MipChain> chains;
  Size size;
};

Bytes encode_map_exr(const StoredMap& map);
Bytes encode_map_dds(const StoredMap& map, bool compressed);
Bytes encode_map_png(const StoredMap& map, int level);

// Replaces whatever levels and parts the chains hold with what a GPU would read back. Of a full chain of
// their size, it keeps only the `needs`, if there are any.
void pass_through_storage(const MapRole& role, Storage storage, std::span<MipChain> chains,
                          const TexelNeeds* needs = nullptr);

}  // namespace glint
