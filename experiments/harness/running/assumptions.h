// What a report must say about the settings that are our own choice, not the game's.
#pragma once

#include "experiments/harness/running/job.h"

namespace glintsim {

void note_assumptions(const Job& job, Results& results);

}  // namespace glintsim
