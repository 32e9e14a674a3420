// What will hurt a material's sparkle at each level and what to do about it.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/model/results.h"

namespace glint {

// Of the experiment's material and first chain. The advice is in the verdict and the notes; `argument` names the
// material in the command that it suggests.
Results inspect(const Experiment& experiment, const std::string& argument);

}  // namespace glint
