// The table of mip chains.
#pragma once

#include <span>
#include <string_view>

#include "bake/flakes/level.h"

namespace glint {

struct ChainInput {
  const TexelNeeds& needs;
  const Catalogue& catalogue;  // for chains that draw flakes
  // Level 0 of the nested chain, or of the user's maps. For chains that average, its box mips too.
  const Maps& base;
  bool has_mask = true;
};

struct Chain {
  std::string_view name;
  Maps (*build)(const ChainInput& input);
  // Null for a chain that averages level 0; otherwise the flakes that a level draws.
  Selection (*select)(const Catalogue& catalogue, int level);
  bool is_fitted = false;  // `build` gives its start, and bake/fit does the rest
};

std::span<const Chain> chains();
const Chain& find_chain(std::string_view name);

}  // namespace glint
