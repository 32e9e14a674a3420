// A renderer, as a choice of stages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/shading/decal.h"
#include "sim/shading/footprint.h"
#include "sim/shading/image_stage.h"
#include "sim/shading/scatter.h"
#include "sim/temporal/filter.h"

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
  TemporalSettings temporal;
  std::vector<ChosenStage> image_stages;

  // Each is null unless it is the temporal filter.
  const Clamp* clamp() const { return std::get_if<Clamp>(&temporal); }
  const Upscaler* upscaler() const { return std::get_if<Upscaler>(&temporal); }
  double upscale() const { return upscaler() != nullptr ? upscaler()->upscale : 1; }

  // Drops the jitter, and every stage that works on the picture and not on the surface.
  void keep_lighting_only();

  // Whether it can draw a level at one texel a pixel.
  bool can_show_levels() const { return upscaler() == nullptr && !coarse_shading; }

  bool sharpens() const {
    return reach(ImageStage::When::kAfterFilter) > 0 || (upscaler() != nullptr && upscaler()->sharpness);
  }
  // How many display pixels wide a sample of the decal is.
  double sample_pixels() const { return upscale() * (coarse_shading ? 2 : 1); }

  int reach(ImageStage::When when) const {
    int pixels = 0;
    for (const ChosenStage& chosen : image_stages) pixels += chosen.stage->when == when ? chosen.stage->reach : 0;
    return pixels;
  }
  // How far around a pixel the clamp and the stages after it read the lit frame.
  int filter_reach() const { return reach(ImageStage::When::kAfterFilter) + (clamp() != nullptr ? Clamp::kReach : 0); }
  // How far around a pixel the G-buffer can change its lit value.
  int light_reach(double mm_per_pixel) const {
    return reach(ImageStage::When::kBeforeFilter) + (scatter ? ScatterKernel(*scatter, mm_per_pixel).reach() : 0);
  }
};

}  // namespace glint
