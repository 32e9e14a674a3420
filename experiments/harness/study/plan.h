// An experiment's cells, in jobs. A job holds points that are likely to share a bake: one material, at one value of
// each swept key of its own, with one seed.
#pragma once

#include "experiments/harness/model/experiment.h"

namespace glint {

// By setup, region, chain and scale. A chain or a scale that the material cannot have is an InputError.
std::vector<Cell> cells_of(const Configuration& configuration);
std::vector<ChainSpec> chains_of(const Configuration& configuration);

struct Job {
  std::vector<Cell> cells;
  std::vector<uint32_t> points;  // of the sweep, for each cell
  Configuration first;           // of its first point
};

size_t count_jobs(const Experiment& experiment);
// Jobs are numbered by material, by its swept values, by the others', and by seed.
Job plan_job(const Experiment& experiment, size_t index);

// Looks over every material of the sweep before any work, and refuses too many cells or too little memory. Returns the
// job that is likely to take the most.
size_t check_limits(const Experiment& experiment);

}  // namespace glint
