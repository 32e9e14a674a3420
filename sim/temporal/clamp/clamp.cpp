#include "sim/temporal/clamp/clamp.h"

#include <cmath>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/clamp/clamp.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr float kFar = 1e30F;

HWY_INLINE Vec step(bool raises, Vec blend, Vec history, Vec code, Vec low, Vec high) {
  const Vec held = Min(raises ? Max(history, low) : history, high);
  return MulAdd(code - held, blend, held);
}

void advance_history(const Clamp& filter, const float* previous, const FilterFrame& frame, int count) {
  const auto [code, low, high, history] = frame;  // copies, which the stores cannot alias
  const Vec blend = splat(filter.blend);
  const bool raises = filter.raises;
  for (int i = 0; i < count; i += kLanes)
    store(step(raises, blend, load(previous + i), load(code + i), load(low + i), load(high + i)), history + i);
}

// A frame maps history by a clamped affine function, and so does a whole cycle. Its fixed point is therefore the
// unclamped one, clamped to what the cycle makes of the lowest and the highest history.
// Each step waits for the one before, so several vectors go at once.
template <size_t kVectors>
HWY_INLINE void settle_vectors(const Clamp& filter, std::span<const FilterFrame> cycle, int at) {
  const Vec blend = splat(filter.blend);
  const bool raises = filter.raises;
  std::array<Vec, kVectors> history;
  std::array<Vec, kVectors> lowest;
  std::array<Vec, kVectors> highest;
  for (size_t v = 0; v < kVectors; ++v)
    std::tie(history[v], lowest[v], highest[v]) = std::tuple(splat(0), splat(-kFar), splat(kFar));
  Vec weight = splat(0);
  for (const auto [codes, lows, highs, unused] : cycle) {
    weight = MulAdd(weight, splat(1) - blend, splat(1));
    for (size_t v = 0, i = at; v < kVectors; ++v, i += kLanes) {
      const Vec code = load(codes + i);
      history[v] = MulAdd(history[v], splat(1) - blend, code);
      lowest[v] = step(raises, blend, lowest[v], code, load(lows + i), load(highs + i));
      highest[v] = step(raises, blend, highest[v], code, load(lows + i), load(highs + i));
    }
  }
  for (size_t v = 0; v < kVectors; ++v) history[v] = clamp(history[v] / weight, lowest[v], highest[v]);
  for (const auto [codes, lows, highs, out] : cycle) {
    for (size_t v = 0, i = at; v < kVectors; ++v, i += kLanes) {
      history[v] = step(raises, blend, history[v], load(codes + i), load(lows + i), load(highs + i));
      store(history[v], out + i);
    }
  }
}

void settle_history(const Clamp& filter, std::span<const FilterFrame> cycle, int count) {
  if (cycle.size() == 1)
    return HWY_NAMESPACE::advance_history(filter, cycle[0].code, cycle[0], count);  // it is its own mean
  int at = 0;
  for (; at + 3 * kLanes < count; at += 4 * kLanes) settle_vectors<4>(filter, cycle, at);
  for (; at < count; at += kLanes) settle_vectors<1>(filter, cycle, at);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(advance_history, (const Clamp& filter, const float* previous, const FilterFrame& frame, int count),
                  (filter, previous, frame, count))
GLINTSIM_DISPATCH(settle_history, (const Clamp& filter, std::span<const FilterFrame> cycle, int count),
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
