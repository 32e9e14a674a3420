// The limits that the temporal filter clamps history to.
#include <cmath>

#include "sim/core/dispatch.h"
#include "sim/temporal/clamp/clamp.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/clamp/clamp_rule.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Gives `work` the taps as an array, whose addresses can then stay in registers.
template <class Work>
HWY_INLINE void with_window(Taps codes, const Work& work) {
  if (codes.size() == 5) return work(std::array{codes[0], codes[1], codes[2], codes[3], codes[4]});
  std::array<const float*, kMostWindowTaps> taps;
  std::copy_n(codes.begin(), taps.size(), taps.begin());
  work(taps);
}

// The mean ± a multiple of the population σ: Salvi 2016.
void sigma_limits(const Clamp& filter, Taps codes, int count, Limits limits) {
  with_window(codes, [count, limits, multiple = filter.sigmas](const auto taps) HWY_ATTR {
    const Vec per_tap = splat(1 / static_cast<float>(taps.size()));
    for (int i = 0; i < count; i += kLanes) {
      const Vec centre = load(taps[0] + i);  // measuring from it keeps a flat image exactly flat
      Vec sum = load(taps[1] + i) - centre;
      Vec squares = square(sum);
      for (size_t tap = 2; tap < taps.size(); ++tap) {
        const Vec offset = load(taps[tap] + i) - centre;
        sum += offset;
        squares = MulAdd(offset, offset, squares);
      }
      const Vec mean = sum * per_tap;
      const Vec spread = splat(multiple) * Sqrt(Max(splat(0), MulSub(squares, per_tap, square(mean))));
      store(centre + (mean - spread), limits.low + i);
      store(centre + (mean + spread), limits.high + i);
    }
  });
}

// About the ranges' middles, with radii δ: σ is convex, so it lies above its tangent, and it exceeds that by at most
// mean(δ²) / 2σ, and never by more than 2 rms(δ).
void sigma_bounds(const Clamp& filter, Taps least, Taps most, int count, Limits least_limits, Limits most_limits) {
  const Vec per_tap = splat(1 / static_cast<float>(least.size()));
  const Vec sigmas = splat(filter.sigmas);
  const Vec half = splat(0.5F);
  for (int i = 0; i < count; i += kLanes) {
    Vec mean = splat(0);
    for (size_t tap = 0; tap < least.size(); ++tap) mean += load(least[tap] + i) + load(most[tap] + i);
    mean *= half * per_tap;
    Vec variance = splat(0);
    for (size_t tap = 0; tap < least.size(); ++tap) {
      variance += square(MulSub(load(least[tap] + i) + load(most[tap] + i), half, mean));
    }
    const Vec sigma = Sqrt(variance * per_tap);
    const Vec per_sigma = sigmas / Max(sigma, splat(1e-20F));
    Vec low_slack = splat(0);
    Vec high_slack = splat(0);
    Vec radii2 = splat(0);
    for (size_t tap = 0; tap < least.size(); ++tap) {
      const Vec radius = Abs(load(most[tap] + i) - load(least[tap] + i)) * half;
      const Vec slope = MulSub(load(least[tap] + i) + load(most[tap] + i), half, mean) * per_sigma;
      low_slack = MulAdd(Abs(splat(1) - slope), radius, low_slack);
      high_slack = MulAdd(Abs(splat(1) + slope), radius, high_slack);
      radii2 = MulAdd(radius, radius, radii2);
    }
    radii2 *= per_tap;
    const Vec bend = Min(radii2 * half * per_sigma, splat(2) * sigmas * Sqrt(radii2));
    const Vec spread = sigmas * sigma;
    const Vec rounding = splat(4e-6F) * (Abs(mean) + spread);
    low_slack = MulAdd(low_slack, per_tap, rounding);
    high_slack = MulAdd(high_slack, per_tap, rounding);
    store(mean - spread - low_slack - bend, least_limits.low + i);
    store(mean - spread + low_slack, most_limits.low + i);
    store(mean + spread - high_slack, least_limits.high + i);
    store(mean + spread + high_slack + bend, most_limits.high + i);
  }
}

// `slopes(code, low, high)` gives how the low and the high limit change with one tap.
template <class Slopes>
HWY_INLINE void spread_limits(Taps codes, const FilterFrame& frame, const FrameDerivative& by, float weight, int count,
                              float* const* by_tap, const Slopes& slopes) {
  for (size_t tap = 0; tap < codes.size(); ++tap) {
    for (int i = 0; i < count; i += kLanes) {
      const auto [low, high] = slopes(load(codes[tap] + i), load(frame.low + i), load(frame.high + i));
      const Vec sum =
          MulAdd(low, load(&by.low[i]), MulAdd(high, load(&by.high[i]), tap == 0 ? load(&by.code[i]) : splat(0)));
      store(load(by_tap[tap] + i) + IfThenElseZero(FirstN(Floats(), count - i), sum * splat(weight)), by_tap[tap] + i);
    }
  }
}

// The mean changes by 1/n with a tap, and σ by (x − mean) / nσ.
void sigma_spread(const Clamp& filter, Taps codes, const FilterFrame& frame, const FrameDerivative& by, float weight,
                  int count, float* const* by_tap) {
  const Vec per_tap = splat(1 / static_cast<float>(codes.size()));
  const Vec gain = per_tap * splat(filter.sigmas * filter.sigmas);
  spread_limits(codes, frame, by, weight, count, by_tap, [&](Vec code, Vec low, Vec high) HWY_ATTR {
    const Vec by_sigma = gain * (code + code - low - high) / Max(high - low, splat(1e-5F));
    return std::array{per_tap - by_sigma, per_tap + by_sigma};
  });
}

void minmax_spread(const Clamp& /*filter*/, Taps codes, const FilterFrame& frame, const FrameDerivative& by,
                   float weight, int count, float* const* by_tap) {
  spread_limits(codes, frame, by, weight, count, by_tap, [](Vec code, Vec low, Vec high) HWY_ATTR {
    return std::array{IfThenElseZero(code == low, splat(1)), IfThenElseZero(code == high, splat(1))};
  });
}

void minmax_limits(const Clamp& /*filter*/, Taps codes, int count, Limits limits) {
  with_window(codes, [count, limits](const auto taps) HWY_ATTR {
    for (int i = 0; i < count; i += kLanes) {
      Vec low = load(taps[0] + i);
      Vec high = low;
      for (size_t tap = 1; tap < taps.size(); ++tap) {
        const Vec code = load(taps[tap] + i);
        low = Min(low, code);
        high = Max(high, code);
      }
      store(low, limits.low + i);
      store(high, limits.high + i);
    }
  });
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

HWY_EXPORT(sigma_limits);
HWY_EXPORT(sigma_bounds);
HWY_EXPORT(minmax_limits);
HWY_EXPORT(sigma_spread);
HWY_EXPORT(minmax_spread);

// Cantelli's inequality: at most 1 / (1 + k²) of the values lie k σ or more under their mean.
int sigma_taps_to_raise(const Clamp& filter) {
  const double k2 = std::pow(filter.sigmas, 2);
  return std::max(1, static_cast<int>(std::ceil(static_cast<double>(filter.window->taps.size()) * k2 / (1 + k2))));
}

void minmax_bounds(const Clamp& filter, Taps least, Taps most, int count, Limits least_limits, Limits most_limits) {
  HWY_DYNAMIC_DISPATCH(minmax_limits)(filter, least, count, least_limits);
  HWY_DYNAMIC_DISPATCH(minmax_limits)(filter, most, count, most_limits);
}

int all_taps(const Clamp& filter) { return static_cast<int>(filter.window->taps.size()); }

}  // namespace

std::span<const ClampRule> clamp_rules() {
  static constexpr std::array kTable = {
      ClampRule{"sigma", GLINTSIM_KERNEL(sigma_limits), GLINTSIM_KERNEL(sigma_bounds), sigma_taps_to_raise,
                GLINTSIM_KERNEL(sigma_spread)},
      ClampRule{"minmax", GLINTSIM_KERNEL(minmax_limits), minmax_bounds, all_taps, GLINTSIM_KERNEL(minmax_spread),
                true},
  };
  return kTable;
}

}  // namespace glint
#endif
