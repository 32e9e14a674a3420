// Runs an experiment's jobs in parallel, within a memory budget.
#pragma once

#include <functional>

#include "experiments/harness/reading/experiment.h"
#include "experiments/harness/running/memory.h"
#include "experiments/harness/running/results.h"

namespace glintsim {

class Journal;

// Part `index` of `count`, from 1.
struct Shard {
  size_t index = 1;
  size_t count = 1;
};

struct RunOptions {
  MemoryBudget memory;
  Shard shard;
  Journal* journal = nullptr;              // gives the cells that are finished, and takes the new ones
  bool finished_only = false;              // a cell that the journal lacks is an InputError
  std::function<void(double)> progress{};  // the share that is done; called by one thread at a time
};

Results run_experiment(const Experiment& experiment, const RunOptions& options = {});

// With the experiment's name and sweep, and no figures.
Results empty_results(const Experiment& experiment);

}  // namespace glintsim
