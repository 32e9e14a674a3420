// A painted flake that needs no enlarging keeps its own texels, and so its shape and the lie of its normals.
#pragma once

#include <deque>

#include "bake/flakes/rasterise.h"

namespace glint {

// The width from which flakes are kept as painted, in a level that enlarges them to `least_width_mm`.
double painted_from_mm(const Catalogue& catalogue, double least_width_mm);

// As `rasterise`. In painted maps, what crosses one edge comes in at the other, so that a map that tiles still tiles.
Layer draw_stamps(const Catalogue& catalogue, Buffer<Stamp> stamps, int level, const Rect& rect);

// Composites the means of the kept flakes' texels over a layer.
void lay_painted_flakes(const Catalogue& catalogue, double from_mm, int level, Layer& layer);

}  // namespace glint
