// Stands in for scattering in a fit, whose derivatives are taken pixel by pixel and so cannot follow a blur.
#pragma once

#include "sim/render/shot.h"

namespace glint {

// A pixel that scatters takes `own_share` of its own diffuse light, and the rest from the flat, smooth surface. It is
// for one plain light on a flat lid.
Shader local_scatter(float own_share);

}  // namespace glint
