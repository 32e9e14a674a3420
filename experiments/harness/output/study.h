// A run that keeps its results in a folder, goes on from its finished cells, and can be split over machines.
#pragma once

#include "experiments/harness/running/runner.h"

namespace glintsim {

struct Study {
  Experiment experiment;
  Results results;
  size_t recalled_cells = 0;
};

Study run_study(Experiment experiment, const Path& folder, bool force, RunOptions options);

// Shards that are missing, given twice or of another study are an InputError that names them.
Study merge_shards(std::span<const Path> shards, const Path& folder, bool force, RunOptions options);

}  // namespace glintsim
