#include "bake/fit/glitter_map.h"

#include <cmath>

#include "sim/texture/groups.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr int kCellTexels = 16;
constexpr Size kMostArea = {1536, 768};
// More than 8 bits or JPEG make of a smooth map.
constexpr float kLeastLeanStep = 0.06F;
constexpr float kLeastFinishStep = 0.1F;

// 1 where a covered texel differs from the one to its right or below.
Plane find_edges(const Material& material) {
  const Size size = material.size;
  const Rect whole = Rect::of(size);
  std::array<PlanePtr, kChannelCount> top;
  for (const Channel c : {kNormalX, kNormalY, kMask, kRoughness, kMetalness, kAlpha})
    top[c] = material.maps[c].is_constant() ? share(Plane(whole.rows(0, 1), material.maps[c].constant))
                                            : plane_of(material.maps[c], size, whole);
  const Channel weight = material.decal.uses_mask ? kMask : kAlpha;
  Plane edges(whole);
  parallel_rows(0, size.height, band_rows(whole), [&](int first, int last) {
    for (int y = first; y < last; ++y) {
      std::array<std::array<const float*, kChannelCount>, 2> rows{};
      for (int i = 0; i < 2 * kChannelCount; ++i) {
        if (const PlanePtr& plane = top[i / 2])
          rows[i % 2][i / 2] = plane->row((y + i % 2) % size.height % plane->rect().y1);
      }
      const auto& own = rows[0];
      const auto differs = [&](int x, const auto& other, int at) {
        const auto step = [&](Channel c) { return std::abs(own[c][x] - other[c][at]); };
        const auto lean_step = [&](Channel c) {
          return std::abs(own[c][x] * own[weight][x] - other[c][at] * other[weight][at]);
        };
        return std::max((lean_step(kNormalX) + lean_step(kNormalY)) / kLeastLeanStep,
                        std::max(step(kRoughness), step(kMetalness)) / kLeastFinishStep);
      };
      float* __restrict out = edges.row(y);
      const auto mark = [&](int x, int right) {
        out[x] = std::min(own[kAlpha][x] * 1e9F, std::max(differs(x, own, right), differs(x, rows[1], x))) > 1 ? 1 : 0;
      };
      for (int x = 0; x + 1 < size.width; ++x) mark(x, x + 1);
      mark(size.width - 1, 0);
    }
  });
  return edges;
}

// Texels with glitter, and their neighbours, which filtering mixes with them.
Plane find_freedom(const Plane& glitter, const Plane& alpha, std::span<const Rect> left) {
  const Rect whole = glitter.rect();
  Plane freedom(whole, 0);
  Rect bounds;
  for (const auto [column, row] : points_at_least(glitter, whole, 1e-30F)) {
    for (int tap = 0; tap < 9; ++tap) {
      const int x = wrap(column + tap % 3 - 1, whole.x1);
      const int y = wrap(row + tap / 3 - 1, whole.y1);
      freedom(x, y) = std::min(1.F, 4 * alpha(x, y) * alpha(x, y));
      bounds = bounds | Rect{x, y, x + 1, y + 1};
    }
  }
  for (const Rect& area : left) freedom.fill(area & whole, 0);
  return freedom.cropped(bounds);
}

}  // namespace

GlitterMap::GlitterMap(const Material& material, std::span<const Box> left_mm)
    : size_(material.size), freedom_(1), cells_(Rect::of(size_).coarsened(kCellTexels), 0) {
  const auto left_at = [&](Size size) {
    std::vector<Rect> areas;
    for (const Box& box : left_mm) areas.push_back(box.cells(material.window.texel_mm(size)));
    return areas;
  };
  Plane glitter = find_edges(material);
  for (const Rect& area : left_at(size_)) glitter.fill(area & glitter.rect(), 0);
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; x += kCellTexels) {
      const float* run = glitter.at(x, y);
      if (std::count(run, run + std::min(kCellTexels, size_.width - x), 1.F) > 0)
        cells_(x / kCellTexels, y / kCellTexels) = 1;
    }
  }
  for (int level = 1; level < size_.full_levels(); ++level) {
    const Size size = size_.at_level(level);
    glitter = resize_by_area(glitter, size_.at_level(level - 1), size, Rect::of(size));
    freedom_.push_back(find_freedom(glitter, *plane_of(material.maps[kAlpha], size, Rect::of(size)), left_at(size)));
  }
}

bool GlitterMap::touches(const Rect& texels) const {
  const Rect cells = texels.coarsened(kCellTexels) & cells_.rect();
  return !cells.empty() && !points_at_least(cells_, cells, 1).empty();
}

std::vector<Rect> GlitterMap::areas_to_fit() const {
  // Specks that lie near each other share an area, so that coarse pixels see them together.
  constexpr int kJoinedCells = 8;
  const Rect coarse = cells_.rect().coarsened(kJoinedCells);
  Plane occupied(coarse, 0);
  std::vector<Rect> bounds(coarse.area());
  for (const auto [x, y] : points_at_least(cells_, cells_.rect(), 1)) {
    occupied(x / kJoinedCells, y / kJoinedCells) = 1;
    Rect& own = bounds[coarse.index(x / kJoinedCells, y / kJoinedCells)];
    own = own | Rect{x * kCellTexels, y * kCellTexels, (x + 1) * kCellTexels, (y + 1) * kCellTexels};
  }
  const Buffer<Point> points = points_at_least(occupied, coarse, 1);
  const Groups groups = find_groups(points);
  std::vector<Rect> areas(groups.count);
  for (size_t i = 0; i < points.size(); ++i)
    areas[groups.of_point[i]] =
        areas[groups.of_point[i]] | (bounds[coarse.index(points[i].x, points[i].y)] & Rect::of(size_));
  std::vector<Rect> parts;
  for (const Rect& area : areas) {
    for (const Rect& part : split_evenly(area, kMostArea)) {
      if (touches(part)) parts.push_back(part);
    }
  }
  return parts;
}

}  // namespace glint
