#include "bake/flakes/thinning.h"

#include <cmath>

namespace glint {
namespace {

class SpacingGrid {
 public:
  SpacingGrid(const Box& bounds, double spacing, size_t count)
      : spacing_(spacing),
        cell_(std::max(spacing, std::sqrt(bounds.area() / static_cast<double>(count)) / 2)),
        cells_(bounds.cells({cell_, cell_}).grown(2)),
        last_in_cell_(cells_.area(), -1) {}

  // To the nearest point added, up to the spacing.
  double clearance(const Vec2& at) const {
    double nearest2 = spacing_ * spacing_;
    const Rect around = cell_of(at).grown(1);
    around.for_each([&](int x, int y) {
      for (int i = last_in_cell_[cells_.index(x, y)]; i >= 0; i = points_[i].previous) {
        nearest2 = std::min(nearest2, std::pow(points_[i].at[0] - at[0], 2) + std::pow(points_[i].at[1] - at[1], 2));
      }
    });
    return nearest2 < spacing_ * spacing_ ? std::sqrt(nearest2) : spacing_;
  }

  void add(const Vec2& at) {
    const Rect cell = cell_of(at);
    points_.push_back(
        {at, std::exchange(last_in_cell_[cells_.index(cell.x0, cell.y0)], static_cast<int>(points_.size()))});
  }

 private:
  struct Entry {
    Vec2 at;
    int previous;
  };
  Rect cell_of(const Vec2& at) const {
    const int x = std::clamp(static_cast<int>(at[0] / cell_), cells_.x0 + 1, cells_.x1 - 2);
    const int y = std::clamp(static_cast<int>(at[1] / cell_), cells_.y0 + 1, cells_.y1 - 2);
    return {x, y, x + 1, y + 1};
  }

  double spacing_;
  double cell_;
  Rect cells_;
  std::vector<int> last_in_cell_;
  Buffer<Entry> points_;
};

double key_of(const Stamp& stamp) { return stamp.flake->key; }

}  // namespace

Buffer<Stamp> thin_evenly(Buffer<Stamp> stamps, size_t count, double spacing_mm, const Box& bounds_mm) {
  if (count >= stamps.size()) return stamps;
  if (count == 0) return {};
  std::ranges::stable_sort(stamps, {}, [](const Stamp& stamp) {
    return stamp.flake->normal[0] * stamp.flake->normal[0] + stamp.flake->normal[1] * stamp.flake->normal[1];
  });
  Buffer<std::span<Stamp>> groups;
  for (size_t i = 0; i < count; ++i) {
    const size_t first = i * stamps.size() / count;
    std::ranges::sort(groups.emplace_back(&stamps[first], (i + 1) * stamps.size() / count - first), {}, key_of);
  }
  // In random order, so that no tilt has the first choice of places.
  std::ranges::sort(groups, {}, [](std::span<Stamp> group) { return key_of(group[0]); });
  SpacingGrid grid(bounds_mm, spacing_mm, count);
  Buffer<Stamp> taken;
  for (const std::span<Stamp> group : groups) {
    const Stamp* best = group.data();
    double best_clearance = -1;
    for (const Stamp& stamp : group) {
      const double clearance = grid.clearance(stamp.flake->centre);
      if (clearance > best_clearance) std::tie(best, best_clearance) = std::pair(&stamp, clearance);
      if (clearance >= spacing_mm) break;
    }
    grid.add(taken.emplace_back(*best).flake->centre);
  }
  std::ranges::sort(taken, {}, key_of);
  return taken;
}

}  // namespace glint
