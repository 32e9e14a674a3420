// The emissive accent: a few of the flakes again, in the mesh's own UVs.
#pragma once

#include "bake/catalogue.h"

namespace glintsim {

Accent bake_accent(const AccentRecipe& recipe, const Catalogue& catalogue);

}  // namespace glintsim
