// What an ideal camera would record of a material's level 0: every texel is lit as it is, and a pixel is the mean of
// that light over its footprint. There is no jitter, no mip and no temporal or image stage.
#pragma once

#include "sim/render/renderer.h"

namespace glint {

// Pixels of a camera.
struct TruthView {
  Camera camera;
  Rect pixels;
};

// For each view, a picture under each light. The cameras differ in scale and position only. Each texel is lit once for
// all of them, and no picture depends on which others are asked for.
std::vector<std::vector<Image>> render_truth(const Shot& shot, std::span<const TruthView> views,
                                             std::span<const Light> lights, Stage stage = Stage::kLit,
                                             Emission emission = Emission::kLights);

void add_truth_needs(const Shot& shot, const TruthView& view, TexelNeeds& needs);

// Whether a camera's pixels are rectangles of texels. Views that are lit together must agree in that.
bool sees_texel_grid(const Shot& shot, const Camera& camera);

}  // namespace glint
