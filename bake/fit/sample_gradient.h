// Derivatives of the decal and the light, by differences: each pixel has only eight inputs, and the three of its colour
// do not mix, so six nudged copies of it go through the same kernels as the pixel itself.
#pragma once

#include "sim/render/stages.h"

namespace glint {

using SamplePlanes = std::array<Plane, kAlpha>;

// From a derivative by one frame's lit values, under each of the scene's lights, to one by its filtered samples. The
// material's skin is plain.
SamplePlanes back_through_shading(const Stages& stages, size_t frame, std::span<const Image> by_lit);

}  // namespace glint
