// The emissive accent: a few of the flakes again, in the mesh's own UVs.
#pragma once

#include "bake/flakes/catalogue.h"

namespace glint {

Accent bake_accent(const AccentRecipe& recipe, const Catalogue& catalogue);

}  // namespace glint
