// What an ideal camera would record of a material's level 0: every texel is lit as it is, and a pixel is the mean of
// that light over its footprint. There is no jitter, no mip and no temporal or image stage.
#pragma once

#include "sim/render/renderer.h"
#include "sim/render/threshold/highlights.h"

namespace glint {

// Pixels of a camera.
struct TruthView {
  Camera camera;
  Rect pixels;
};

// One view's pictures, one for each light.
struct TruthImages {
  std::span<const Light> lights;
  std::vector<Image> pictures;
};

// The cameras differ in scale and position only. Each texel is lit once for all of them, and no picture depends on
// which others are asked for.
std::vector<TruthImages> render_truth(const Shot& shot, std::span<const TruthView> views, std::span<const Light> lights,
                                      Stage stage = Stage::kLit, Emission emission = Emission::kLights);

void add_truth_needs(const Shot& shot, const TruthView& view, TexelNeeds& needs);

// The whole pictures of truths that differ in scale only, under a few lights.
class TruthPictures {
 public:
  TruthPictures(std::span<const Renderer* const> truths, std::span<const Light> lights);

  const TruthImages* of(const Renderer& truth) const;

 private:
  std::span<const Renderer* const> truths_;
  std::vector<TruthImages> images_;
};

// Renders on demand whatever `ready` lacks.
std::unique_ptr<Still> truth_still(const Shot& shot, const TruthView& view, Emission emission,
                                   HighlightSource highlights, const TruthImages* ready);

}  // namespace glint
