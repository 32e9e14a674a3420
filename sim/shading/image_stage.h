// Optional stages that take a whole image and return one. Unless one is only an overlay, a profile that has it runs
// densely.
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
  const LightPass* pass;            // null after the filter
  float nits;
};

// The same change to every pixel's linear light.
struct Overlay {
  float through = 1;  // at most 1
  float shine = 0;

  float operator()(float value) const { return through * value + shine; }
};

struct ImageStage {
  enum class When : std::uint8_t { kBeforeFilter, kAfterFilter };

  std::string_view name;  // its key in a profile
  When when;
  int reach;  // the result is this many pixels smaller on each side
  std::span<const StageSetting> settings;
  // Before the filter, images come and go linear.
  Image (*apply)(const StageInput& input, Image&& image);
  // If that is all that it does where neither the surface nor the light varies.
  Overlay (*overlay)(const StageInput& input) = nullptr;
};

}  // namespace glint
