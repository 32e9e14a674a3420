// Connected groups of texels or pixels.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/texture/plane.h"

namespace glint {

struct Groups {
  Buffer<int> of_point;  // numbered from 0, in order of first appearance
  int count = 0;

  Buffer<int> sizes() const;
};

// The 8-connected groups of points that are sorted by row, then column. Where `joins` is given, it must agree too.
Groups find_groups(std::span<const Point> points, const std::function<bool(Point, Point)>& joins = nullptr);

// In the order that `find_groups` wants.
Buffer<Point> points_at_least(const Plane& plane, const Rect& rect, float least);

}  // namespace glint
