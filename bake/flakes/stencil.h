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

// Every channel but alpha; or the mask alone, with the other planes empty.
using Layer = std::array<Plane, kAlpha>;
Layer layer_over(const Rect& rect);
Layer mask_over(const Rect& rect);

// A stamp in texels. It is where three slabs cross: in a row of samples at height y from its centre, each slab runs
// from slope · y − half to slope · y + half.
struct Hexagon {
  Rect box;
  std::array<float, 2> centre;  // from the box's corner
  std::array<float, 3> slope;
  std::array<float, 3> half;
  std::array<float, kAlpha> values;  // with the key in the mask's place
};

// A level's stamps, sorted by place, so that any part of the level is quick to draw.
class Stencil {
 public:
  static constexpr Size kCell = {256, 32};

  // Stamps come top first. Their flakes need not outlive this.
  Stencil(std::span<const Stamp> stamps, const Vec2& texel_mm, Size level);

  // Writes whole rows of the layer. The mask is the stamps' composite alpha, and roughness, metalness and colour are
  // premultiplied by it. A texel's normal is that of the lowest key that covers it; failing that, of the lowest within
  // two texels. No value depends on the layer's rectangle.
  void draw(int first_row, int last_row, Layer& layer) const;
  void draw(Layer& layer) const;

 private:
  Rect cells_;
  Buffer<size_t> starts_;  // of each cell's hexagons
  Buffer<Hexagon> hexagons_;
};

// The texels that a stamp can change.
Rect reach_of(const Stamp& stamp, const Vec2& texel_mm);

}  // namespace glint
