// From arguments to what the harness takes.
#pragma once

#include "experiments/cli/arguments.h"
#include "experiments/harness/running/runner.h"

namespace glintsim {

Experiment named_experiment(const Arguments& arguments, const std::string& name);

// An experiment on the MATERIAL, or the maps, that the arguments give.
Experiment material_experiment(const Arguments& arguments);

RunOptions run_options(const Arguments& arguments);

}  // namespace glintsim
