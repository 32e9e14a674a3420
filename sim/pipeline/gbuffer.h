// Sampling and the decal: all that does not depend on the light.
#pragma once

#include "sim/pipeline/shot.h"

namespace glintsim {

// Covers `pixels` and their apron.
GBuffer render_gbuffer(const Shot& shot, const Camera& camera, const Rect& pixels, const Vec2& jitter);

// One for each frame of the jitter cycle.
std::vector<GBuffer> render_cycle(const Shot& shot, const Camera& camera, const Rect& pixels);

// Blends the material's emissive accent over a lit, linear image.
void add_accent(const Shot& shot, const Camera& camera, const Vec2& jitter, Image& image);

}  // namespace glintsim
