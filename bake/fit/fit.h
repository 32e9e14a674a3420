// The chain `fitted`: every level under the first is optimised so that the rendered picture matches the truth.
#pragma once

#include "bake/fit/stand_ins.h"

namespace glint {

// Starts from the material's levels, which must be whole, and replaces those that show glitter. Level 0 and the
// colour's alpha stay, and so do the areas `left_mm`. The result is the same on any thread count.
void fit_levels(const FitSettings& settings, const Finish& pigment, std::span<const Box> left_mm, Material& material);

}  // namespace glint
