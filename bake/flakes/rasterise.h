// Draws hexagons into texels, with 4 × 4 samples each.
#pragma once

#include <span>

#include "bake/flakes/catalogue.h"

namespace glint {

// A flake as one level draws it.
struct Stamp {
  const Flake* flake = nullptr;
  double width_mm = 0;
};

// Every channel but alpha.
using Layer = std::array<Plane, kAlpha>;

// Stamps come top first. The mask is their composite's alpha, and roughness, metalness and colour are premultiplied by
// it. A texel's normal is that of the lowest key that covers it; failing that, of the lowest within two texels.
// A texel's values do not depend on `rect`.
Layer rasterise(std::span<const Stamp> stamps, const Vec2& texel_mm, const Rect& rect);

// The texels that a stamp can change.
Rect reach_of(const Stamp& stamp, const Vec2& texel_mm);

}  // namespace glint
