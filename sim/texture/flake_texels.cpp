#include "sim/texture/flake_texels.h"

#include "sim/texture/drawn_levels.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr float kLeastLean = 0.02F;  // about a degree: more than 8 bits make of a flat normal

}  // namespace

bool FlakeTexels::share_normal(Point a, Point b) const {
  constexpr float kTolerance = 0.03F;
  if ((*mask)(a.x, a.y) < (*mask)(b.x, b.y)) std::swap(a, b);
  const auto apart = [&](float scale) {
    return std::hypot(scale * (*normal_x)(a.x, a.y) - (*normal_x)(b.x, b.y),
                      scale * (*normal_y)(a.x, a.y) - (*normal_y)(b.x, b.y));
  };
  return apart(1) < kTolerance || apart((*mask)(b.x, b.y) / (*mask)(a.x, a.y)) < kTolerance;
}

Groups FlakeTexels::flakes() const {
  constexpr int kMostFragmentTexels = 3;
  constexpr int kLeastShapeTexels = 16;
  constexpr int kMostShapeTexels = 8000;
  const Groups facets = find_groups(points, [&](Point a, Point b) { return share_normal(a, b); });
  const Buffer<int> facet_sizes = facets.sizes();
  // A separate shape that is much in fragments is one flake with a soft or bevelled edge, not many tiny ones.
  const Groups shapes = find_groups(points);
  const Buffer<int> shape_sizes = shapes.sizes();
  Buffer<int> in_fragments(shapes.count);
  for (size_t i = 0; i < points.size(); ++i)
    in_fragments[shapes.of_point[i]] += facet_sizes[facets.of_point[i]] <= kMostFragmentTexels ? 1 : 0;
  Groups flakes{Buffer<int>(points.size())};
  Buffer<int> numbers(shapes.count + facets.count, -1);
  for (size_t i = 0; i < points.size(); ++i) {
    const int shape = shapes.of_point[i];
    const int size = shape_sizes[shape];
    const bool is_one = size <= kMostShapeTexels && 4 * in_fragments[shape] >= size &&
                        (size >= kLeastShapeTexels || 2 * in_fragments[shape] < size);
    int& number = numbers[is_one ? shape : shapes.count + facets.of_point[i]];
    if (number < 0) number = flakes.count++;
    flakes.of_point[i] = number;
  }
  return flakes;
}

FlakeTexels::FlakeTexels(const Material& material, int level, const Rect& rect) {
  const Size size = material.size.at_level(level);
  const LevelPart part = {level, rect};
  const Maps maps = maps_holding(material, {&part, 1});
  normal_x = plane_of(maps[kNormalX], size, rect);
  normal_y = plane_of(maps[kNormalY], size, rect);
  if (material.decal.uses_mask && !maps[kMask].is_constant()) {
    mask = plane_of(maps[kMask], size, rect);
  } else {
    const auto tilts = [](float x, float y) { return x * x + y * y > kLeastLean * kLeastLean ? 1.F : 0.F; };
    mask = share(map_planes(rect, tilts, *normal_x, *normal_y));
  }
  points = points_at_least(*mask, rect, 0.5F);
}

}  // namespace glint
