// A painted flake that needs no enlarging keeps its own texels, and so its shape and the lie of its normals.
#pragma once

#include "bake/flakes/stencil.h"

namespace glint {

// The width from which flakes are kept as painted, in a level that enlarges them to `least_width_mm`.
double painted_from_mm(const Catalogue& catalogue, double least_width_mm);

// Of the stamps whose flakes are not kept. In painted maps, what crosses one edge comes in at the other, so that a map
// that tiles still tiles.
Stencil stencil_of(const Catalogue& catalogue, Buffer<Stamp> stamps, double kept_from_mm, int level);

// The means of the kept flakes' texels over a whole level, all premultiplied by their mask; null if none is kept.
std::shared_ptr<const Layer> kept_flakes(const Catalogue& catalogue, double from_mm, int level);

// Composites those over some rows of a layer.
void lay_kept_flakes(const Layer& kept, int first_row, int last_row, Layer& layer);

}  // namespace glint
