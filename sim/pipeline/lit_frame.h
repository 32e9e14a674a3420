// Lighting and scattering for every pixel of a rectangle.
#pragma once

#include "sim/pipeline/shot.h"

namespace glintsim {

// What the temporal filter is given.
struct LitFrame {
  Image image;
  std::optional<Plane> glare{};  // luminance that is no sparkle, such as a clear coat's

  // Whether the glare would pass the threshold over plain pigment too.
  bool glares(int x, int y, const Threshold& threshold) const {
    return glare && (*glare)(x, y) > std::max(threshold.luminance - threshold.pigment_peak, threshold.luminance / 2);
  }
};

enum class LightPart : std::uint8_t { kAll, kDiffuse, kSpecular };

// One light on one frame. The first pass of scattering is done once, for all of `rect`.
class LightPass {
 public:
  LightPass(const Shot& shot, const GBuffer& gbuffer, const Light& light, const Rect& rect);

  // Linear RGB over a part of that. The stages before the filter apply to the whole of the light only.
  LitFrame frame(const Rect& rect, LightPart part = LightPart::kAll) const;

 private:
  Image light_directly(const Rect& rect, LightPart part) const;

  LightBatch lights_;
  const Shot& shot_;
  const GBuffer& gbuffer_;
  Light light_;
  std::optional<ScatterKernel> kernel_;
  std::optional<Image> across_;
};

// The same, in one step.
LitFrame light_frame(const Shot& shot, const GBuffer& gbuffer, const Light& light, const Rect& rect,
                     LightPart part = LightPart::kAll);

// Averaged over the jitter cycle.
Plane mean_lit_luminance(const Shot& shot, std::span<const GBuffer> cycle, const Light& light, const Rect& rect);

// Runs the profile's image stages of one kind.
void apply_stages(const Shot& shot, ImageStage::When when, const GBuffer& gbuffer, const Light& light, LitFrame& frame);

Plane mean_of(std::vector<Plane> planes);

}  // namespace glintsim
