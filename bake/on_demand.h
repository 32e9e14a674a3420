// Maps that take little memory. A level of flakes is quicker to draw again, a band at a time in the cache, than to
// write to fresh memory and read back. So only the levels that are averaged from many more texels are held.
#pragma once

#include "bake/baker.h"

namespace glint {

// Whether no chain of these needs all of a level at once.
bool can_bake_on_demand(const Baker& baker, std::span<const ChainRequest> requests);

// Gives a material for each request, like `blank` but for its maps. The baker must outlive them.
std::vector<Material> bake_on_demand(const Baker& baker, std::span<const ChainRequest> requests, const Material& blank);

}  // namespace glint
