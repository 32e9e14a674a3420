// A run that keeps its results in a folder, goes on from its finished cells, and can be split over machines.
#pragma once

#include "experiments/harness/study/runner.h"

namespace glint {

// It takes in the finished cells of `shards`.
Run run_study(const Experiment& experiment, const Path& folder, bool force, const Shard& shard,
              std::span<const Path> shards = {});

// Returns their experiment's file. Shards that are missing, given twice or of another study are an InputError that
// names them.
Path check_shards(std::span<const Path> shards);

}  // namespace glint
