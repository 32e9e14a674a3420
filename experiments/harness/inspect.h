// What will hurt a material's sparkle at each level, from its maps alone, and what to do about it.
#pragma once

#include "experiments/harness/reading/experiment.h"
#include "experiments/harness/running/memory.h"
#include "experiments/harness/running/results.h"

namespace glintsim {

// Of the experiment's material and first chain. The advice is in the notes.
Results inspect(const Experiment& experiment, const MemoryBudget& budget);

}  // namespace glintsim
