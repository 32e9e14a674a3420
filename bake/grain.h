// Shimmer: single texels that tilt, in place of flakes.
#pragma once

#include "bake/rasterise.h"

namespace glintsim {

// Paints every grain patch over level 0.
void paint_grain(const Catalogue& catalogue, Layer& top);

}  // namespace glintsim
