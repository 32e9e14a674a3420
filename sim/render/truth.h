// What an ideal camera would record of a material's level 0: every texel is lit as it is, and a pixel is the mean of
// that light over its footprint. There is no jitter, no mip and no temporal or image stage.
#pragma once

#include "sim/render/highlights.h"
#include "sim/render/renderer.h"

namespace glint {

// Pixels of a camera.
struct Exposure {
  Camera camera;
  Rect pixels;
};

// One exposure's pictures, one for each light.
struct Developed {
  std::span<const Light> lights;
  std::vector<Image> pictures;
};

// The cameras differ in scale and position only. Each texel is lit once for all of them, and no picture depends on
// which others are asked for.
std::vector<Developed> develop_truth(const Shot& shot, std::span<const Exposure> exposures,
                                     std::span<const Light> lights, Stage stage = Stage::kLit,
                                     Glow glow = Glow::kLights);

void add_truth_needs(const Shot& shot, const Exposure& exposure, TexelNeeds& needs);

// The whole pictures of truths that differ in scale only, under a few lights.
class TruthPictures {
 public:
  TruthPictures(std::span<const Renderer* const> truths, std::span<const Light> lights);

  const Developed* of(const Renderer& truth) const;

 private:
  std::span<const Renderer* const> truths_;
  std::vector<Developed> developed_;
};

// Develops on demand whatever `ready` lacks.
std::unique_ptr<Still> truth_still(const Shot& shot, const Exposure& exposure, Glow glow, HighlightSource highlights,
                                   const Developed* ready);

}  // namespace glint
