// Optional stages that take a whole image and return one. They offer no bound, so a profile that has one runs densely.
#pragma once

#include <span>
#include <string_view>

#include "sim/shading/light_pass.h"

namespace glint {

struct StageSetting {
  std::string_view name;
  float fallback;
  float least;
  float most;
};

struct StageInput {
  std::span<const float> settings;  // in the order that the stage lists them
  const LightPass& pass;
  float nits;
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

}  // namespace glint
