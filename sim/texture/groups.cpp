#include "sim/texture/groups.h"

#include <numeric>

namespace glint {

Buffer<int> Groups::sizes() const {
  Buffer<int> sizes(count);
  for (const int group : of_point) ++sizes[group];
  return sizes;
}

Groups find_groups(std::span<const Point> points, const std::function<bool(Point, Point)>& joins) {
  const int count = static_cast<int>(points.size());
  Buffer<int> parent(count);  // never after its child
  std::ranges::iota(parent, 0);
  const auto root = [&](int at) {
    while (parent[at] != at) at = parent[at] = parent[parent[at]];
    return at;
  };
  const auto join = [&](int earlier, int later) {
    if (joins && !joins(points[earlier], points[later])) return;
    const int one = root(earlier);
    const int other = root(later);
    parent[std::max(one, other)] = std::min(one, other);
  };
  for (int at = 0, above = 0; at < count; ++at) {
    const auto [x, y] = points[at];
    if (at > 0 && points[at - 1].y == y && points[at - 1].x == x - 1) join(at - 1, at);
    while (points[above].y < y - 1 || (points[above].y == y - 1 && points[above].x < x - 1)) ++above;
    for (int other = above; points[other].y == y - 1 && points[other].x <= x + 1; ++other) join(other, at);
  }
  Groups groups{Buffer<int>(count)};
  for (int at = 0; at < count; ++at) {
    groups.of_point[at] = parent[at] == at ? groups.count++ : groups.of_point[parent[at]];
  }
  return groups;
}

Buffer<Point> points_at_least(const Plane& plane, const Rect& rect, float least) {
  Buffer<Point> points;
  rect.for_each([&](int x, int y) {
    if (plane(x, y) >= least) points.push_back({x, y});
  });
  return points;
}

}  // namespace glint
