// Where the pigment lies: 1 in any region, falling to 0 over the feather outside.
#pragma once

#include "bake/recipe.h"

namespace glintsim {

// At level 0.
Plane pigment_coverage(const Recipe& recipe, const Rect& rect);

}  // namespace glintsim
