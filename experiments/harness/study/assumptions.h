// What a report must say about the settings that are our own choice, not the game's.
#pragma once

#include "experiments/harness/study/plan.h"

namespace glint {

// `about_files` are the notes of the job's material.
std::vector<std::string> describe_assumptions(const Experiment& experiment, const Job& job,
                                              std::span<const std::string> about_files);

}  // namespace glint
