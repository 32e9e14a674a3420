// Where the pigment lies: 1 in any region, falling to 0 over the feather outside.
#pragma once

#include "bake/flakes/recipe.h"

namespace glint {

// At level 0.
Plane pigment_coverage(const Recipe& recipe, const Rect& rect);

}  // namespace glint
