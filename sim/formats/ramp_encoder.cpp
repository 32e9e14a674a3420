// BC4's blocks. The compiler vectorises the search, for each instruction set.
#include <cmath>
#include <tuple>

#include "sim/core/dispatch.h"
#include "sim/formats/block_encoder.h"
#include "sim/formats/line_fit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/formats/ramp_encoder.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

using Values = std::array<float, 16>;

// Unlike the library's, this vectorises on any processor.
float rounded_within(float value, float least, float most) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
  return static_cast<float>(static_cast<int>(std::min(std::max(value, least), most) + 0.5F));
}

// A ramp of 7 steps, or of 5 with 0 and 255 beside it.
struct Ramp {
  float low;
  float high;
  float steps;

  static Ramp between(float from, float to, float steps) {
    const float low = rounded_within(from, 0, 254);
    return {low, rounded_within(to, low + 1, 255), steps};
  }

  // How a value is stored.
  struct Code {
    float step;
    float miss;
    bool on_ramp;  // otherwise it takes 0 or 255
  };
  Code code(float value) const {
    const float step = rounded_within((value - low) * (steps / (high - low)), 0, steps);
    const float miss = std::abs(low + step * ((high - low) / steps) - value);
    const float beside = steps == 5 ? std::min(value, 255 - value) : 256;
    return {step, std::min(miss, beside), miss <= beside};
  }
};

struct BestRamp {
  Ramp ramp;
  float error = 1e30F;
};

// A block of flakes holds a few values, not an even spread. So every way of lying on the steps is tried: the least and
// the most value each on an end, or up to three steps inside it. The tries run side by side, in the lanes of vectors.
void search_ramps(const Values& values, float least, float most, float steps, BestRamp& best) {
  constexpr int kTries = std::max(12, kLanes);  // ten, and others that only fill a vector
  using ByTry = std::array<float, kTries>;
  static constexpr ByTry kBelow = {0, 0, 0, 0, 1, 1, 1, 2, 2, 3};
  static constexpr ByTry kAbove = {0, 1, 2, 3, 0, 1, 2, 0, 1, 0};
  ByTry from;
  ByTry to;
  for (int i = 0; i < kTries; ++i) {
    const float step = (most - least) / (steps - kBelow[i] - kAbove[i]);
    from[i] = least - step * kBelow[i];
    to[i] = most + step * kAbove[i];
  }
  for (int round = 0; round < 2 && best.error > 0; ++round) {
    ByTry errors;
    const ByTry tried_from = from;
    const ByTry tried_to = to;
    for (int i = 0; i < kTries; ++i) {
      const Ramp ramp = Ramp::between(from[i], to[i], steps);
      LineFit fit;
      float error = 0;
#pragma GCC unroll 16
      for (const float value : values) {
        const Ramp::Code code = ramp.code(value);
        error += code.miss * code.miss;
        fit.add(value, code.step * (1 / steps), code.on_ramp ? 1 : 0);
      }
      errors[i] = error;
      from[i] = fit.ends()[0];
      to[i] = fit.ends()[1];
    }
    const ptrdiff_t i = std::ranges::min_element(errors) - errors.begin();
    if (errors[i] < best.error) best = {Ramp::between(tried_from[i], tried_to[i], steps), errors[i]};
  }
}

uint64_t encode_ramp(const unsigned char* values, size_t stride) {
  Values own{};
  for (size_t i = 0; i < own.size(); ++i) own[i] = values[i * stride];
  const auto [least, most] = std::ranges::minmax(own);
  BestRamp best = {Ramp::between(least, most, 7)};
  if (least == most) best.error = 0;
  search_ramps(own, least, most, 7, best);
  float inner_least = 255;
  float inner_most = 0;
  for (const float value : own) {
    if (value > 8 && value < 247)
      std::tie(inner_least, inner_most) = std::pair(std::min(inner_least, value), std::max(inner_most, value));
  }
  if (inner_least <= inner_most && (least <= 8 || most >= 247)) search_ramps(own, inner_least, inner_most, 5, best);
  // The order of the ends tells the two kinds apart. Indices 0 and 1 are the ends, and the steps follow.
  const bool falls = best.ramp.steps == 7;
  const auto steps = static_cast<int>(best.ramp.steps);
  const auto low = static_cast<uint64_t>(best.ramp.low);
  const auto high = static_cast<uint64_t>(best.ramp.high);
  uint64_t bits = falls ? high | low << 8 : low | high << 8;
  for (int i = 0; i < 16; ++i) {
    const Ramp::Code code = best.ramp.code(own[i]);
    const int step = falls ? steps - static_cast<int>(code.step) : static_cast<int>(code.step);
    const uint64_t index = !code.on_ramp ? (own[i] < 128 ? 6 : 7) : step == 0 ? 0 : step == steps ? 1 : step + 1;
    bits |= index << (16 + 3 * i);
  }
  return bits;
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(encode_ramp);

uint64_t encode_ramp(const unsigned char* values, size_t stride) {
  return HWY_DYNAMIC_DISPATCH(encode_ramp)(values, stride);
}

}  // namespace glint
#endif
