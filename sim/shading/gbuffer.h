// Sampling and the decal: all that does not depend on the light.
#pragma once

#include "sim/shading/decal.h"
#include "sim/shading/image.h"
#include "sim/shading/light.h"
#include "sim/shading/sample.h"

namespace glint {

GBuffer render_gbuffer(const Material& material, const Filtering& filtering, const Blending& blending,
                       const Camera& camera, const Rect& pixels, const Vec2& jitter);

// One row, with a pixel for each point. Its normals are in tangent space.
GBuffer survey_surface(const Material& material, const Filtering& filtering, const Blending& blending,
                       const Camera& camera, SurfacePoints points);

// Blends the material's emissive accent over a lit, linear image.
void add_accent(const Material& material, const Filtering& filtering, const Camera& camera, const Vec2& jitter,
                Image& image);

}  // namespace glint
