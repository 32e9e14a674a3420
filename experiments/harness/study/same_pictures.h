// Chains often share planes, and level 0 above all. Cells that differ only in planes which they do not read have the
// same pictures, so one is measured for all.
#pragma once

#include "experiments/harness/study/chain_maps.h"

namespace glint {

using CellGroup = std::vector<const Cell*>;

// Of cells whose maps have one key. The groups are in the order of their first cells.
std::vector<CellGroup> group_same_pictures(std::span<const Cell* const> cells, ChainMaps& maps);

}  // namespace glint
