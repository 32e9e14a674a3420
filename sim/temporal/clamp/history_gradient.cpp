#include "sim/temporal/clamp/history_gradient.h"

#include <cmath>

#include "sim/core/dispatch.h"
#include "sim/temporal/clamp/history.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/clamp/history_gradient.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Going back from the last frame, the derivative passes each frame in which history was free, and ends in the limit
// that caught it. Where none does, it goes round the cycle for ever: a geometric series.
void trace_back(const Clamp& filter, std::span<const FilterFrame> cycle, const float* by_last, int count,
                std::span<FrameDerivative> out) {
  const Vec keep = splat(1 - filter.blend);
  const Vec series = splat(1 / (1 - std::pow(1 - filter.blend, static_cast<float>(cycle.size()))));
  for (int i = 0; i < count; i += kLanes) {
    Vec carried = IfThenElseZero(FirstN(Floats(), count - i), load(by_last + i));
    for (size_t f = cycle.size(); f-- > 0;) {
      const Vec before = load(cycle[(f + cycle.size() - 1) % cycle.size()].history + i);
      store(carried * splat(filter.blend), &out[f].code[i]);
      carried *= keep;
      const Vec lowered = IfThenElseZero(before > load(cycle[f].high + i), carried);
      const Vec raised = filter.raises ? IfThenElseZero(before < load(cycle[f].low + i), carried) : splat(0);
      store(lowered, &out[f].high[i]);
      store(raised, &out[f].low[i]);
      carried = carried - lowered - raised;
    }
    const Vec factor = IfThenElse(carried == splat(0), splat(1), series);
    for (FrameDerivative& frame : out) store(load(&frame.code[i]) * factor, &frame.code[i]);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(trace_back);

std::vector<Image> back_through_filter(const Clamp& filter, std::span<const Image> codes,
                                       std::span<const Image> history, const Image& by_last,
                                       std::span<const WeightedFrame> chosen) {
  std::vector<Image> by_code;
  for (size_t i = 0; i < chosen.size(); ++i) by_code.push_back(Image::black(codes[0].rect()));
  std::vector<LimitBatches> limits(codes.size());
  std::vector<FilterFrame> frames(codes.size());
  std::vector<FrameDerivative> derivatives(codes.size());
  const size_t tap_count = filter.window->taps.size();
  for (int c = 0; c < 3; ++c) {
    for_each_run(by_last.rect(), [&](int x, int y, int count) {
      for (size_t f = 0; f < codes.size(); ++f) {
        frames[f] = clamp_run(filter, codes[f].channels[c], {x, y}, count, limits[f]);
        frames[f].history = const_cast<float*>(history[f].channels[c].at(x, y));  // only read
      }
      HWY_DYNAMIC_DISPATCH(trace_back)(filter, frames, by_last.channels[c].at(x, y), count, derivatives);
      for (size_t i = 0; i < chosen.size(); ++i) {
        const auto [f, weight] = chosen[i];
        std::array<const float*, kMostWindowTaps> taps{};
        std::array<float*, kMostWindowTaps> out{};
        for (size_t tap = 0; tap < tap_count; ++tap) {
          const Point at = {x + filter.window->taps[tap].x, y + filter.window->taps[tap].y};
          taps[tap] = codes[f].channels[c].at(at.x, at.y);
          out[tap] = by_code[i].channels[c].at(at.x, at.y);
        }
        filter.rule->spread(filter, {taps.data(), tap_count}, frames[f], derivatives[f], weight, count, out.data());
      }
    });
  }
  return by_code;
}

}  // namespace glint
#endif
