// Sampling and the decal: all that does not depend on the light.
#pragma once

#include "sim/shading/decal.h"
#include "sim/shading/image.h"
#include "sim/shading/light.h"
#include "sim/shading/sample.h"

namespace glint {

// One for each shift of the samples.
std::vector<GBuffer> render_gbuffers(const Material& material, const Filtering& filtering, const Blending& blending,
                                     const Camera& camera, const Rect& pixels, std::span<const Vec2> jitters);

// One row, with a pixel for each of some points that `pixels` see. Its normals are in tangent space.
GBuffer survey_surface(const Material& material, const Filtering& filtering, const Blending& blending,
                       const Camera& camera, const Rect& pixels, SurfacePoints points);

// Blends the material's emissive accent over a lit, linear image.
void add_accent(const Material& material, const Filtering& filtering, const Camera& camera, const Vec2& jitter,
                Image& image);

}  // namespace glint
