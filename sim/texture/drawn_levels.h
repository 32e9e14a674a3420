// Reading a material that draws some of its levels on demand, and does not hold them.
#pragma once

#include <span>

#include "sim/texture/material.h"

namespace glint {

// Texels of a level. They may run past its edges, where the texture wraps.
struct LevelPart {
  int level = 0;
  Rect texels;
};

// The material's maps, with these parts there to be read. A part that wraps is drawn in one piece, so its plane runs
// past the level's edges.
Maps maps_holding(const Material& material, std::span<const LevelPart> parts);

}  // namespace glint
