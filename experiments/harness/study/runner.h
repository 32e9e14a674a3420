// Runs an experiment's jobs in parallel, within the call's memory budget.
#pragma once

#include "experiments/harness/study/journal.h"

namespace glint {

// Part `index` of `count`, from 1.
struct Shard {
  size_t index = 1;
  size_t count = 1;
};

// More work on the first job's maps, so that they are not baked twice.
struct Preview {
  std::function<void(const Job&, TexelNeeds&)> add_needs;
  std::function<void(const Job&, ChainMaps&)> draw;
};

struct RunOptions {
  Shard shard;
  Journal* journal = nullptr;  // gives the cells that are finished, and takes the new ones
  std::optional<Preview> preview{};
};

struct Run {
  Results results;
  size_t recalled_cells = 0;
  size_t measured_cells = 0;
};

Run run_experiment(const Experiment& experiment, const RunOptions& options = {});

}  // namespace glint
