#pragma once

#include "sim/texture/material.h"

namespace glint {

// Painted maps without their flakes: full chains of roughness, metalness, colour and alpha, in which a texel under the
// mask takes the mean of the nearest bare ones.
Maps bare_ground(const Material& painted, const Plane& mask);

}  // namespace glint
