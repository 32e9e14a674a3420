#include "sim/shading/convolve.h"

#include <numeric>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/convolve.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Four vectors at a time where there are so many, as each sum must wait for its last step.
void weigh_rows(std::span<const float* const> rows, const float* taps, int count, float* out) {
  const auto weigh = [&]<int kVectors>(int at) HWY_ATTR {
    std::array<Vec, kVectors> sums;
    sums.fill(splat(0));
    for (size_t tap = 0; tap < rows.size(); ++tap) {
      for (int v = 0; v < kVectors; ++v) sums[v] = MulAdd(load(rows[tap] + at + v * kLanes), splat(taps[tap]), sums[v]);
    }
    for (int v = 0; v < kVectors; ++v) store(sums[v], out + at + v * kLanes);
  };
  int i = 0;
  for (; i + 3 * kLanes < count; i += 4 * kLanes) weigh.operator()<4>(i);
  for (; i < count; i += kLanes) weigh.operator()<1>(i);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(weigh_rows);

Plane convolve_across(const Plane& plane, std::span<const float> taps) {
  const Rect rect = plane.rect();
  const auto reach = static_cast<int>(taps.size() / 2);
  Plane filtered(rect);
  Buffer<float> padded(whole_vectors(rect.width()) + taps.size());
  std::vector<const float*> rows(taps.size());
  std::ranges::iota(rows, padded.data());
  for (int y = rect.y0; y < rect.y1; ++y) {
    const std::span row(plane.row(y), rect.width());
    std::fill_n(std::ranges::copy(row, std::fill_n(padded.begin(), reach, row.front())).out, reach, row.back());
    HWY_DYNAMIC_DISPATCH(weigh_rows)(rows, taps.data(), rect.width(), filtered.row(y));
  }
  return filtered;
}

Plane convolve_down(const Plane& plane, std::span<const float> taps) {
  const Rect rect = plane.rect();
  const auto reach = static_cast<int>(taps.size() / 2);
  Plane filtered(rect);
  std::vector<const float*> rows(taps.size());
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int tap = 0; tap < std::ssize(rows); ++tap)
      rows[tap] = plane.row(std::clamp(y + tap - reach, rect.y0, rect.y1 - 1));
    HWY_DYNAMIC_DISPATCH(weigh_rows)(rows, taps.data(), rect.width(), filtered.row(y));
  }
  return filtered;
}

}  // namespace glint
#endif
