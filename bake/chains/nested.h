#pragma once

#include "bake/chains/chain.h"

namespace glintsim {

// The flakes, in key order, whose running area at `least_width_mm` or more stays within the budget; less those over the
// cap.
std::vector<Stamp> within_budget(std::span<const Flake> flakes, double least_width_mm, double budget_mm2,
                                 double cap_mm);

Selection select_nested(const Catalogue& catalogue, int level);
Layer draw_nested(const Catalogue& catalogue, int level, const Rect& rect);

// Maps that have the base's level 0, and room for the rest.
Maps start_from_base(const ChainInput& input);

}  // namespace glintsim
