// Finds the flakes in maps that came with no recipe.
#pragma once

#include "bake/flakes/catalogue.h"
#include "sim/texture/flake_texels.h"

namespace glint {

// A flake is a connected group of level-0 mask texels that share a normal. `texels` covers all of level 0. Maps with
// no such flakes are an InputError.
Catalogue recover_catalogue(const Material& painted, const FlakeTexels& texels);

}  // namespace glint
