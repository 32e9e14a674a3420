// The texels of a level that are more flake than not, and their normals.
#pragma once

#include "sim/texture/groups.h"
#include "sim/texture/material.h"

namespace glint {

struct FlakeTexels {
  PlanePtr normal_x;
  PlanePtr normal_y;
  PlanePtr mask;  // where the material has none, 1 on each texel that tilts
  Buffer<Point> points;

  FlakeTexels(const Material& material, int level, const Rect& rect);

  float lean(int x, int y) const { return std::hypot((*normal_x)(x, y), (*normal_y)(x, y)); }
  float tilt_deg(int x, int y) const { return static_cast<float>(degrees(std::asin(std::min(1.F, lean(x, y))))); }
  bool fades(int x, int y) const { return fade_weight((*normal_x)(x, y), (*normal_y)(x, y)) < 1; }
  // Within what 8 bits and block compression leave of one normal; at a soft edge, a painted one may also be shortened.
  bool share_normal(Point a, Point b) const;
  // The flake of each of `points`: texels that share a normal, and the fragments that belong with them.
  Groups flakes() const;
};

}  // namespace glint
