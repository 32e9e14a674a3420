// An experiment's jobs. A job is all the cells that share a bake: one material, at one value of each swept key of its
// own, and one seed.
#pragma once

#include "experiments/harness/model/experiment.h"

namespace glint {

struct JobPlace {
  size_t material = 0;
  size_t point = 0;  // of the sweep, with the conditions' axes at their first values
  size_t part = 0;   // of a long sweep of conditions, so that memory does not grow with it
  std::optional<uint64_t> seed{};
};

size_t count_jobs(const Experiment& experiment);
// Jobs are numbered by material, by its swept values, by part, and by seed.
JobPlace place_of_job(const Experiment& experiment, size_t job);
std::vector<Condition> conditions_of(const Experiment& experiment, const JobPlace& place);

// The chains, and the scales of a chain, that a material is measured with. One that it cannot have is an InputError.
std::vector<ChainSpec> chains_of(const Experiment& experiment, const MaterialSpec& spec);
std::vector<Scale> scales_of(const Experiment& experiment, const MaterialSpec& spec, const ChainSpec& chain,
                             const Setup& setup);

// Looks over every material of the sweep before any work, and refuses too many cells or too little memory. Returns the
// job that is likely to take the most.
size_t check_limits(const Experiment& experiment);

}  // namespace glint
