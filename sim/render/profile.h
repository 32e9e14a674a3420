// A renderer, as a choice of stages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/shading/decal.h"
#include "sim/shading/footprint.h"
#include "sim/shading/image_stage.h"
#include "sim/shading/scatter.h"
#include "sim/temporal/fsr2.h"
#include "sim/temporal/temporal.h"

namespace glint {

// In the order in which they run.
std::span<const ImageStage> image_stages();

struct ChosenStage {
  const ImageStage* stage = nullptr;
  std::vector<float> settings;
};

struct Profile {
  std::string name;
  Filtering filtering;
  int jitter_frames = 8;
  bool coarse_shading = false;  // one sample of the decal for 2 × 2 pixels
  Blending blending;
  Lighting lighting;
  float nits = 100;  // of a linear value of 1
  std::optional<Scatter> scatter;
  std::optional<Temporal> temporal;
  std::optional<Upscaler> upscaler;  // in place of that
  std::vector<ChosenStage> image_stages;

  // Drops the jitter, and every stage that works on the picture and not on the surface.
  void keep_lighting_only();

  // Whether it can draw a level at one texel a pixel.
  bool can_show_levels() const { return !upscaler && !coarse_shading; }

  bool sharpens() const { return reach(ImageStage::When::kAfterFilter) > 0 || (upscaler && upscaler->sharpness); }
  // How many display pixels wide a sample of the decal is.
  double sample_pixels() const { return (upscaler ? upscaler->upscale : 1) * (coarse_shading ? 2 : 1); }

  int reach(ImageStage::When when) const {
    int pixels = 0;
    for (const ChosenStage& chosen : image_stages) pixels += chosen.stage->when == when ? chosen.stage->reach : 0;
    return pixels;
  }
  // How far around a pixel the lit frame, and the G-buffer, can change what is shown there.
  int filter_reach() const { return reach(ImageStage::When::kAfterFilter) + (temporal ? Temporal::kReach : 0); }
  int apron(double mm_per_pixel) const {
    return filter_reach() + reach(ImageStage::When::kBeforeFilter) +
           (scatter && !scatter->own_share ? ScatterKernel(*scatter, mm_per_pixel).reach() : 0);
  }
};

}  // namespace glint
