// Joins the chains that the patches of one material have.
#pragma once

#include "bake/flakes/level.h"

namespace glint {

// The texels that a patch's flakes, their halos and their dilated normals can reach.
Rect surroundings(const Catalogue& catalogue, const Patch& patch, int level);

// From the maps of each patch's chain.
Maps compose(const Catalogue& catalogue, std::span<const Maps* const> of_patch, const TexelNeeds& needs);

}  // namespace glint
