#pragma once

#include "experiments/harness/commands/card/focus.h"
#include "experiments/harness/study/chain_maps.h"

namespace glint {

// The truth of a cell's material, close up and under a few lights.
Cell source_cell(Cell cell);

// Why even an ideal camera finds little sparkle in that cell, and what to do; nothing if it finds enough.
std::optional<std::string> find_source_fault(Cell source, const Focus& focus, ChainMaps& maps);

}  // namespace glint
