#include "bake/flakes/rasterise.h"

#include <cmath>

#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr int kBandRows = 32;
constexpr int kDilationTexels = 2;
constexpr int kSamples = 16;

// A point is inside where |along| + |across| and 2 |across| are both at most 1. Both are linear in the texel.
class Hexagon {
 public:
  Hexagon(const Stamp& stamp, const Vec2& texel_mm)
      : centre_{stamp.flake->centre[0] / texel_mm[0], stamp.flake->centre[1] / texel_mm[1]} {
    const auto [cos, sin] = stamp.flake->axis;
    const double per_length = 2 / (stamp.width_mm * stamp.flake->aspect);
    const double per_width = 2 / (stamp.width_mm * std::numbers::sqrt3);
    along_ = {static_cast<float>(cos * texel_mm[0] * per_length), static_cast<float>(sin * texel_mm[1] * per_length)};
    across_ = {static_cast<float>(-sin * texel_mm[0] * per_width), static_cast<float>(cos * texel_mm[1] * per_width)};
    for (int i = 0; i < kSamples; ++i) {
      const float x = 0.125F + 0.25F * static_cast<float>(i & 3);
      const float y = 0.125F + 0.25F * static_cast<float>(i >> 2);
      sample_along_[i] = x * along_[0] + y * along_[1];
      sample_across_[i] = x * across_[0] + y * across_[1];
    }
  }

  int samples_inside(int x, int y) const {
    const auto dx = static_cast<float>(x - centre_[0]);
    const auto dy = static_cast<float>(y - centre_[1]);
    const float along = dx * along_[0] + dy * along_[1];
    const float across = dx * across_[0] + dy * across_[1];
    int count = 0;
#pragma GCC unroll 1  // leaves it to the vectoriser
    for (int i = 0; i < kSamples; ++i) {
      const float side = std::abs(across + sample_across_[i]);
      count += std::max(std::abs(along + sample_along_[i]), side) + side <= 1 ? 1 : 0;
    }
    return count;
  }

 private:
  Vec2 centre_;
  std::array<float, 2> along_{};
  std::array<float, 2> across_{};
  std::array<float, kSamples> sample_along_{};
  std::array<float, kSamples> sample_across_{};
};

// A stamp in one band, and the texels that it covers there, as a range of offsets into the planes.
struct Placed {
  const Stamp* stamp;
  Rect reach;
  size_t first_covered = 0;
  size_t last_covered = 0;
};

void draw_band(Buffer<Placed>& placed, const Vec2& texel_mm, const Rect& band, Layer& layer) {
  std::array<float*, kAlpha> planes{};
  for (size_t c = 0; c < planes.size(); ++c) {
    planes[c] = layer[c].row(band.y0);
    std::fill_n(planes[c], band.height() * layer[c].stride(), 0.F);
  }
  const ptrdiff_t stride = layer[0].stride();
  const auto offset_of = [&](int x, int y) { return static_cast<int>((y - band.y0) * stride + x - band.x0); };
  std::vector<int> covered;
  for (Placed& place : placed) {
    const Hexagon hexagon(*place.stamp, texel_mm);
    const Finish finish = place.stamp->flake->finish;
    const Rect box = place.reach.grown(-kDilationTexels) & band;
    place.first_covered = covered.size();
    for (int y = box.y0; y < box.y1; ++y) {
      for (int x = box.x0; x < box.x1; ++x) {
        const int inside = hexagon.samples_inside(x, y);
        if (inside == 0) continue;
        const int at = covered.emplace_back(offset_of(x, y));
        const float added = static_cast<float>(inside) / kSamples * (1 - planes[kMask][at]);
        planes[kMask][at] += added;
        for (int c = kRoughness; c <= kBlue; ++c) planes[c][at] += added * finish[c];
      }
    }
    place.last_covered = covered.size();
  }
  // Normals are painted from the highest key down, so that the lowest is left.
  const auto key = [](const Placed& place) { return place.stamp->flake->key; };
  if (!std::ranges::is_sorted(placed, {}, key)) std::ranges::stable_sort(placed, {}, key);
  std::ranges::reverse(placed);
  for (int axis = 0; axis < 2; ++axis) {
    for (const Placed& place : placed) layer[axis].fill(place.reach & band, place.stamp->flake->normal[axis]);
    for (const Placed& place : placed) {
      const float value = place.stamp->flake->normal[axis];
      for (size_t i = place.first_covered; i < place.last_covered; ++i) planes[axis][covered[i]] = value;
    }
  }
}

}  // namespace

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

Layer rasterise(std::span<const Stamp> stamps, const Vec2& texel_mm, const Rect& rect) {
  std::vector<Buffer<Placed>> bands((rect.height() + kBandRows - 1) / kBandRows);
  for (const Stamp& stamp : stamps) {
    const Rect reach = reach_of(stamp, texel_mm);
    const Rect seen = reach & rect;
    if (seen.empty()) continue;
    for (int band = (seen.y0 - rect.y0) / kBandRows; band <= (seen.y1 - 1 - rect.y0) / kBandRows; ++band) {
      bands[band].push_back({&stamp, reach});
    }
  }
  Layer layer;
  for (Plane& plane : layer) plane = Plane(rect);
  parallel_rows(rect.y0, rect.y1, kBandRows, [&](int first, int last) {
    draw_band(bands[(first - rect.y0) / kBandRows], texel_mm, rect.rows(first, last), layer);
  });
  return layer;
}

}  // namespace glint
