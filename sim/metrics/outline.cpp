#include "sim/metrics/outline.h"

namespace glint {

Outline::Outline(const Camera& camera, const Rect& tile, int margin, int reach)
    : drawn_(tile.grown(reach) & camera.pixels()) {
  if (camera.flat()) return;
  // A pixel within reach of a clear one copies one that is at most as far again.
  const Rect wide = tile.grown(2 * reach) & camera.pixels();
  const Rect traced = wide.grown(margin);
  Buffer<uint8_t> clear(wide.area(), 1);
  for (int y = traced.y0; y < traced.y1; ++y) {
    SurfacePoints points(traced.width());
    camera.trace_run({traced.x0 + 0.5, y + 0.5}, points);
    for (int x = traced.x0; x < traced.x1; ++x) {
      if (points[x - traced.x0]) continue;
      (Rect{x, y, x + 1, y + 1}.grown(margin) & wide).for_each([&](int u, int v) { clear[wide.index(u, v)] = 0; });
    }
  }
  if (!std::ranges::contains(clear, 0)) return;
  drawn_ = wide;
  clear_ = std::move(clear);
  find_copies(reach);
}

// One ring of pixels at a time. Sides come before corners, so that a straight edge is repeated straight.
void Outline::find_copies(int reach) {
  constexpr std::array<Point, 8> kSteps = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  Buffer<uint8_t> filled = clear_;
  for (int ring = 0; ring < reach; ++ring) {
    const size_t first = copies_.size();
    drawn_.for_each([&](int x, int y) {
      if (filled[drawn_.index(x, y)] != 0) return;
      const auto* step = std::ranges::find_if(kSteps, [&](Point to) {
        return drawn_.holds(x + to.x, y + to.y) && filled[drawn_.index(x + to.x, y + to.y)] != 0;
      });
      if (step != kSteps.end()) copies_.emplace_back(Point{x, y}, Point{x + step->x, y + step->y});
    });
    for (const auto& [to, from] : std::span(copies_).subspan(first)) filled[drawn_.index(to.x, to.y)] = 1;
  }
}

MeasuredPixels Outline::clear_of(const MeasuredPixels& measured) const {
  return clear_.empty() ? measured : measured.only([&](int x, int y) { return clear_[drawn_.index(x, y)] != 0; });
}

void Outline::repeat_edges(Image& picture) const {
  for (Plane& plane : picture.channels) {
    for (const auto& [to, from] : copies_) plane(to.x, to.y) = plane(from.x, from.y);
  }
}

}  // namespace glint
