// What a report must say about the settings that are our own choice, not the game's.
#pragma once

#include "experiments/harness/study/renderers.h"

namespace glint {

std::vector<std::string> describe_assumptions(const Experiment& experiment, const Job& job);

}  // namespace glint
