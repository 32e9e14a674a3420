#pragma once

#include "bake/chains/chain.h"

namespace glint {

// The flakes, in key order, whose running area at `least_width_mm` or more stays within the budget; less those that
// would be enlarged past the cap. One that is wider than the cap as it is stays for as long as it needs no enlarging.
Buffer<Stamp> within_budget(std::span<const Flake> flakes, double least_width_mm, double budget_mm2, double cap_mm);

Selection select_nested(const Catalogue& catalogue, int level);
LevelDrawing nested_level(const Catalogue& catalogue, int level);

}  // namespace glint
