// The table of mip chains. A chain either averages level 0, or draws the flakes afresh at each level.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "bake/flakes/level.h"

namespace glint {

struct ChainInput {
  const TexelNeeds& needs;  // with their parents
  const Maps& base;         // level 0 of the nested chain or of the user's maps, and its box mips
  bool has_mask = true;
};

// Makes a part of one level, in maps that hold that part of level 0 if it is that level. Null leaves it as it is.
using Redraw = std::function<void(const Rect& rect, Maps& maps)>;

struct Chain {
  std::string_view name;
  Maps (*average)(const ChainInput& input) = nullptr;
  // The flakes that a level draws; and the drawing of each level that is needed.
  Selection (*select)(const Catalogue& catalogue, int level) = nullptr;
  std::vector<Redraw> (*plan)(const Catalogue& catalogue, const TexelNeeds& needs) = nullptr;
  bool is_fitted = false;      // `average` gives its start, and bake/fit does the rest
  bool reads_patches = false;  // a texel depends on all of the glitter, and not only on what lies under it

  bool draws() const { return plan != nullptr; }
};

std::span<const Chain> chains();
const Chain& find_chain(std::string_view name);

}  // namespace glint
