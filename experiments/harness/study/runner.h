// Runs an experiment's jobs in parallel, within the call's memory budget.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/model/results.h"
#include "experiments/harness/study/chain_maps.h"
#include "experiments/harness/study/journal.h"

namespace glint {

// Part `index` of `count`, from 1.
struct Shard {
  size_t index = 1;
  size_t count = 1;
};

// More work on the maps of the first region, point and profile, so that they are not baked twice.
struct Preview {
  std::function<void(const LoadedMaterial&, std::span<const Cell>, TexelNeeds&)> add_needs;
  std::function<void(std::span<const Cell>, ChainMaps&)> draw;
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
