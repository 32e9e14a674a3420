#include "sim/temporal/temporal.h"

#include <cmath>

#include "sim/shading/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/temporal.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr float kFar = 1e30F;

HWY_INLINE Vec step(bool raises, Vec blend, Vec history, const FilterFrame& frame, int at) {
  const Vec raised = raises ? Max(history, load(frame.low + at)) : history;
  return lerp(Min(raised, load(frame.high + at)), load(frame.code + at), blend);
}

void advance_history(const Temporal& filter, const float* previous, const FilterFrame& frame, int count) {
  for (int i = 0; i < count; i += kLanes) {
    store(step(filter.raises, splat(filter.blend), load(previous + i), frame, i), frame.history + i);
  }
}

// A frame maps history by a clamped affine function, and so does a whole cycle. Its fixed point is therefore the
// unclamped one, clamped to what the cycle makes of the lowest and the highest history.
void settle_history(const Temporal& filter, std::span<const FilterFrame> cycle, int count) {
  const Vec blend = splat(filter.blend);
  const bool raises = filter.raises;
  double weight = 0;
  for (size_t frame = 0; frame < cycle.size(); ++frame) weight = weight * (1.0 - filter.blend) + 1;
  const Vec per_weight = splat(static_cast<float>(1 / weight));
  if (cycle.size() == 1)
    return HWY_NAMESPACE::advance_history(filter, cycle[0].code, cycle[0], count);  // it is its own mean
  for (int i = 0; i < count; i += kLanes) {
    Vec unclamped = splat(0);
    Vec lowest = splat(-kFar);
    Vec highest = splat(kFar);
    for (const FilterFrame& frame : cycle) {
      unclamped = MulAdd(unclamped, splat(1) - blend, load(frame.code + i));
      lowest = step(raises, blend, lowest, frame, i);
      highest = step(raises, blend, highest, frame, i);
    }
    Vec history = clamp(unclamped * per_weight, lowest, highest);
    for (const FilterFrame& frame : cycle) {
      history = step(raises, blend, history, frame, i);
      store(history, frame.history + i);
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(advance_history, (const Temporal& filter, const float* previous, const FilterFrame& frame, int count),
                  (filter, previous, frame, count))
GLINTSIM_DISPATCH(settle_history, (const Temporal& filter, std::span<const FilterFrame> cycle, int count),
                  (filter, cycle, count))

std::span<const ClampWindow> clamp_windows() {
  static constexpr std::array<Point, kMostWindowTaps> kTaps = {
      {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  static constexpr std::array kTable = {
      ClampWindow{"cross", std::span(kTaps).first(5)},
      ClampWindow{"3x3", kTaps},
  };
  return kTable;
}

}  // namespace glint
#endif
