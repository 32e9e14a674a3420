// The opening of `inspect`, and the close of `bake`: how a chain's pictures compare with the truth.
#pragma once

#include "experiments/harness/study/renderers.h"

namespace glint {

constexpr double kCloseUpMm = 0.125;
constexpr double kFaceMm = 0.333;

// The experiment, measuring the look metrics at these framings.
Experiment asking_for_looks(Experiment experiment, std::span<const double> framings_mm);

// Leaves the job with the cells of one region: the first that has glitter. A large one is cut to its middle.
void focus_on_glitter(Job& job, const Material& source);

// Of a job of `asking_for_looks` at a close-up and a face. `harm` is the worst that was found in the maps, if anything.
std::vector<std::string> describe_look(const Job& job, const std::string& harm, const std::string& argument);

}  // namespace glint
