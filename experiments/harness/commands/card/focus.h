// The part of a material that `inspect` and `bake` look at.
#pragma once

#include "experiments/harness/model/cell.h"
#include "experiments/harness/study/loaded_material.h"

namespace glint {

// Where a material's glitter is: the first region that has any; and of a large one, the part that has the most.
struct Focus {
  size_t region = 0;
  std::optional<Box> part{};
};

Focus find_glitter(const LoadedMaterial& loaded, const Material& source);

// Those of one region.
std::vector<Cell> cells_in(std::vector<Cell> cells, const Focus& focus);

}  // namespace glint
