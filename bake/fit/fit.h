// The chain `fitted`: every level under the first is optimised so that the rendered picture matches the truth.
#pragma once

#include "sim/render/shot.h"

namespace glint {

struct FitOptions {
  const Profile& profile;
  Threshold threshold;
  double effort = 1;           // a factor on the time that it takes
  std::vector<Box> left_mm{};  // areas to leave as they are
};

// Starts from the material's levels, which must be whole, and replaces those that show glitter. Level 0 and the
// colour's alpha stay. The result is the same on any thread count.
void fit_levels(const FitOptions& options, Material& material);

}  // namespace glint
