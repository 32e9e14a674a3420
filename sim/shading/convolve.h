// Separable filters that keep a picture's size.
#pragma once

#include <span>

#include "sim/texture/plane.h"

namespace glint {

// Each takes an odd number of taps, centred on the pixel, and repeats the plane's edges.
Plane convolve_across(const Plane& plane, std::span<const float> taps);
Plane convolve_down(const Plane& plane, std::span<const float> taps);

}  // namespace glint
