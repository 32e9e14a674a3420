#include "bake/flakes/stencil.h"

#include <numeric>

#include "sim/core/dispatch.h"
#include "sim/core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bake/flakes/stencil.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr int kSamples = 4;  // along a texel

// For each row of samples, the first and the past-last sample inside, counted from the box's left.
struct SampleRuns {
  std::array<float, kSamples * Stencil::kCell.height + kMostLanes> first;
  std::array<float, kSamples * Stencil::kCell.height + kMostLanes> last;
};

HWY_INLINE void find_runs(const Hexagon& hexagon, const Rect& box, Vec lanes, SampleRuns& runs) {
  for (int i = 0; i < kSamples * box.height(); i += kLanes) {
    const Vec row = lanes + splat(static_cast<float>(kSamples * (box.y0 - hexagon.box.y0) + i) + 0.5F);
    const Vec y = MulSub(row, splat(1.F / kSamples), splat(hexagon.centre[1]));
    Vec low = splat(-1e6F);
    Vec high = splat(1e6F);
    for (int slab = 0; slab < 3; ++slab) {
      low = Max(low, MulSub(y, splat(hexagon.slope[slab]), splat(hexagon.half[slab])));
      high = Min(high, MulAdd(y, splat(hexagon.slope[slab]), splat(hexagon.half[slab])));
    }
    const Vec centre = splat(kSamples * hexagon.centre[0] - 0.5F);
    store(Ceil(MulAdd(low, splat(kSamples), centre)), &runs.first[i]);
    store(Floor(MulAdd(high, splat(kSamples), centre)) + splat(1), &runs.last[i]);
  }
}

// The share of each texel of a row that is inside. `left` is each texel's first sample.
HWY_INLINE Vec share_inside(const SampleRuns& runs, int row, Vec left) {
  Vec count = splat(0);
  for (int i = kSamples * row; i < kSamples * (row + 1); ++i)
    count += Max(splat(0), Min(splat(runs.last[i]), left + splat(kSamples)) - Max(splat(runs.first[i]), left));
  return count * splat(1.F / (kSamples * kSamples));
}

// `ranks` holds the key of each texel's normal so far, raised for one that only lies near.
template <bool kMaskAlone>
HWY_INLINE void stamp_all(std::span<const Hexagon> hexagons, int dilation, const Rect& cell, Plane& ranks,
                          Layer& layer) {
  constexpr float kPastAnyKey = 4;
  const Rect rect = layer[kMask].rect();
  const ptrdiff_t stride = layer[kMask].stride();
  std::array<float*, kAlpha> planes{};
  for (int c = 0; c < kAlpha; ++c) planes[c] = kMaskAlone && c != kMask ? nullptr : layer[c].row(cell.y0);
  float* best = kMaskAlone ? nullptr : ranks.row(0);
  const Vec lanes = Iota(Floats(), 0);
  SampleRuns runs;
  for (const Hexagon& hexagon : hexagons) {
    const Rect reach = hexagon.box.grown(kMaskAlone ? 0 : dilation) & cell;
    if (reach.empty()) continue;
    const Rect box = hexagon.box & reach;
    find_runs(hexagon, box, lanes, runs);
    const std::array values = hexagon.values;
    for (int x = reach.x0; x < reach.x1; x += kLanes) {
      // A vector must not run into the next row, which may be another thread's.
      const int start = std::min(x, rect.x0 + whole_vectors(rect.width()) - kLanes);
      const auto own =
          And(lanes >= splat(static_cast<float>(x - start)), lanes < splat(static_cast<float>(reach.x1 - start)));
      const Vec left = (lanes + splat(static_cast<float>(start - hexagon.box.x0))) * splat(kSamples);
      ptrdiff_t at = (reach.y0 - cell.y0) * stride + start - rect.x0;
      for (int y = reach.y0; y < reach.y1; ++y, at += stride) {
        Vec rank = splat(values[kMask] + kPastAnyKey);
        if (y >= box.y0 && y < box.y1) {
          const Vec inside = IfThenElseZero(own, share_inside(runs, y - box.y0, left));
          const Vec under = load(planes[kMask] + at);
          const Vec added = IfThenElseZero(own, inside * (splat(1) - under));
          store(under + added, planes[kMask] + at);
          for (int c = kRoughness; !kMaskAlone && c <= kBlue; ++c)
            store(load(planes[c] + at) + added * splat(values[c]), planes[c] + at);
          rank = IfThenElse(inside > splat(0), splat(values[kMask]), rank);
        }
        if (kMaskAlone) continue;
        const auto wins = And(own, rank < load(best + at));
        BlendedStore(rank, wins, Floats(), best + at);
        for (const int axis : {kNormalX, kNormalY})
          BlendedStore(splat(values[axis]), wins, Floats(), planes[axis] + at);
      }
    }
  }
}

HWY_INLINE void clear(Plane& plane, int x, int width, int first_row, int last_row, float value) {
  const int aligned = x - (x - plane.rect().x0) % kLanes;
  for (int y = first_row; y < last_row; ++y) {
    float* row = plane.row(y) - plane.rect().x0;
    for (int i = aligned < x ? aligned + kLanes : x; i < x + width; i += kLanes) store(splat(value), row + i);
  }
}

// Cells come from left to right, and each clears the vectors that start in it.
void draw_cell(std::span<const Hexagon> hexagons, int dilation, const Rect& cell, Plane& ranks, Layer& layer) {
  for (Plane& plane : layer) {
    if (!plane.rect().empty()) clear(plane, cell.x0, cell.width(), cell.y0, cell.y1, 0);
  }
  if (ranks.rect().empty()) return stamp_all<true>(hexagons, dilation, cell, ranks, layer);
  clear(ranks, cell.x0, cell.width(), 0, cell.height(), 1e9F);
  stamp_all<false>(hexagons, dilation, cell, ranks, layer);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

namespace {

constexpr int kDilationTexels = 2;

HWY_EXPORT(draw_cell);

// A point is inside where |along + across|, |along − across| and |2 across| are all at most 1.
Hexagon hexagon_of(const Stamp& stamp, const Vec2& texel_mm) {
  const Flake& flake = *stamp.flake;
  Hexagon hexagon{.box = reach_of(stamp, texel_mm).grown(-kDilationTexels), .centre{}, .slope{}, .half{}, .values{}};
  hexagon.centre = {static_cast<float>(flake.centre[0] / texel_mm[0] - hexagon.box.x0),
                    static_cast<float>(flake.centre[1] / texel_mm[1] - hexagon.box.y0)};
  const auto [cos, sin] = flake.axis;
  const double per_length = 2 / (stamp.width_mm * flake.aspect);
  const double per_width = 2 / (stamp.width_mm * std::numbers::sqrt3);
  constexpr std::array<Vec2, 3> kSlabs = {{{1, 1}, {1, -1}, {0, 2}}};
  for (size_t slab = 0; slab < kSlabs.size(); ++slab) {
    const auto [along, across] = kSlabs[slab];
    const double by_x = (along * cos * per_length - across * sin * per_width) * texel_mm[0];
    const double by_y = (along * sin * per_length + across * cos * per_width) * texel_mm[1];
    const double half = 1 / std::max(std::abs(by_x), 1e-12);  // a level slab holds all of a row, or none
    hexagon.half[slab] = static_cast<float>(half);
    hexagon.slope[slab] = static_cast<float>(-by_y * std::copysign(half, by_x));
  }
  hexagon.values = {flake.normal[0], flake.normal[1], static_cast<float>(flake.key)};
  for (int c = kRoughness; c <= kBlue; ++c) hexagon.values[c] = flake.finish[c];
  return hexagon;
}

Rect cells_of(const Rect& texels) {
  return {floor_divide(texels.x0, Stencil::kCell.width), floor_divide(texels.y0, Stencil::kCell.height),
          floor_divide(texels.x1 - 1, Stencil::kCell.width) + 1,
          floor_divide(texels.y1 - 1, Stencil::kCell.height) + 1};
}

}  // namespace

Layer layer_over(const Rect& rect) {
  Layer layer;
  for (Plane& plane : layer) plane = Plane(rect);
  return layer;
}

Layer mask_over(const Rect& rect) {
  Layer layer;
  layer[kMask] = Plane(rect);
  return layer;
}

Rect reach_of(const Stamp& stamp, const Vec2& texel_mm) {
  const Flake& flake = *stamp.flake;
  const double length = flake.aspect * stamp.width_mm / 2;
  const double height = std::numbers::sqrt3 * stamp.width_mm / 4;
  Box box;
  for (int axis = 0; axis < 2; ++axis) {
    const double tip = length * std::abs(flake.axis[axis]);
    const double half = std::max(tip, tip / 2 + height * std::abs(flake.axis[1 - axis]));
    box.low[axis] = flake.centre[axis] - half;
    box.high[axis] = flake.centre[axis] + half;
  }
  return box.cells(texel_mm).grown(kDilationTexels);
}

Stencil::Stencil(std::span<const Stamp> stamps, const Vec2& texel_mm, Size level) {
  Buffer<Hexagon> all(stamps.size());
  parallel_rows(0, static_cast<int>(all.size()), 2048, [&](int first, int last) {
    for (int i = first; i < last; ++i) all[i] = hexagon_of(stamps[i], texel_mm);
  });
  const auto seen = [&](const Hexagon& hexagon) { return hexagon.box.grown(kDilationTexels) & Rect::of(level); };
  Rect reach;
  for (const Hexagon& hexagon : all) reach = reach | seen(hexagon);
  if (reach.empty()) return;
  cells_ = cells_of(reach);
  const auto for_each_place = [&](const auto& visit) {
    for (const Hexagon& hexagon : all) {
      const Rect cells = seen(hexagon).empty() ? Rect() : cells_of(seen(hexagon));
      for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) visit(cells_.index(x, y), hexagon);
      }
    }
  };
  starts_.resize(cells_.area() + 1);
  for_each_place([&](size_t cell, const Hexagon& /*hexagon*/) { ++starts_[cell + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  hexagons_.resize(starts_.back());
  Buffer<size_t> next = starts_;
  for_each_place([&](size_t cell, const Hexagon& hexagon) { hexagons_[next[cell]++] = hexagon; });
}

void Stencil::draw(int first_row, int last_row, Layer& layer) const {
  const Rect rect = layer[kMask].rect().rows(first_row, last_row);
  Plane ranks(layer[kNormalX].rect().rows(0, std::min(kCell.height, rect.height())));
  const Rect cells = cells_of(rect);
  for (int y = cells.y0; y < cells.y1; ++y) {
    for (int x = cells.x0; x < cells.x1; ++x) {
      std::span<const Hexagon> own;
      if (cells_.holds(x, y))
        own = {hexagons_.data() + starts_[cells_.index(x, y)], hexagons_.data() + starts_[cells_.index(x, y) + 1]};
      const Rect cell = {x * kCell.width, y * kCell.height, (x + 1) * kCell.width, (y + 1) * kCell.height};
      HWY_DYNAMIC_DISPATCH(draw_cell)(own, kDilationTexels, cell & rect, ranks, layer);
    }
  }
}

void Stencil::draw(Layer& layer) const {
  const Rect rect = layer[kMask].rect();
  parallel_rows(rect.y0, rect.y1, 2 * kCell.height, [&](int first, int last) { draw(first, last, layer); });
}

}  // namespace glint
#endif
