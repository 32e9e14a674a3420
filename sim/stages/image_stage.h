// Optional stages that take a whole image and return one. They offer no bound, so a profile that has one runs densely.
#pragma once

#include <span>
#include <string_view>

#include "sim/stages/image.h"
#include "sim/stages/light.h"

namespace glintsim {

struct StageSetting {
  std::string_view name;
  float fallback;
  float least;
  float most;
};

struct StageInput {
  std::span<const float> settings;  // in the order that the stage lists them
  const GBuffer& gbuffer;
  const Lighting& lighting;
  Light light;
  Direction view;
  float nits;
  // A stage before the filter may leave here the luminance that it added and that is no sparkle.
  std::optional<Plane>& glare;
};

struct ImageStage {
  enum class When : std::uint8_t { kBeforeFilter, kAfterFilter };

  std::string_view name;  // its key in a profile
  When when;
  int reach;  // the result is this many pixels smaller on each side
  std::span<const StageSetting> settings;
  // Before the filter, images come and go linear.
  Image (*apply)(const StageInput& input, Image&& image);
};

// In the order in which they run.
std::span<const ImageStage> image_stages();

}  // namespace glintsim
