// What can be seen in a chain's texels, level by level.
#pragma once

#include "experiments/harness/model/results.h"
#include "experiments/harness/report/table.h"
#include "experiments/harness/study/chain_maps.h"

namespace glint {

struct LevelReport {
  Table table;       // of the levels that a player sees most
  std::string harm;  // the worst that was found in the mips, if anything
};

// Of a cell's region and chain. It adds a figure for each finding at every level to `results`, and notes.
LevelReport inspect_levels(const Cell& cell, ChainMaps& maps, Results& results);

std::string describe_gpu_memory(const Cell& cell);

}  // namespace glint
