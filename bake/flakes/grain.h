// Shimmer: single texels that tilt, in place of flakes.
#pragma once

#include "bake/flakes/stencil.h"

namespace glint {

// Paints every grain patch over level 0.
void paint_grain(const Catalogue& catalogue, Layer& top);

}  // namespace glint
