// The part of a material that `inspect` and `bake` look at.
#pragma once

#include "experiments/harness/model/cell.h"
#include "experiments/harness/study/loaded_material.h"

namespace glint {

// A region; and of a large one, the part that has the most flakes.
struct Focus {
  size_t region = 0;
  std::optional<Box> part{};
};

// The regions that have flakes, or the eight that have the most. If none has any, the first.
std::vector<Focus> find_glitter(const LoadedMaterial& loaded, const Material& source);

// Those of one region.
std::vector<Cell> cells_in(std::vector<Cell> cells, const Focus& focus);

}  // namespace glint
