#include "sim/shading/scatter.h"

#include "sim/core/dispatch.h"
#include "sim/texture/material.h"

#ifndef HWY_TARGET_INCLUDE
namespace glint {

// A pass, with its kernel.
struct Blur : BlurPass {
  std::span<const int> steps;
  std::span<const Rgb> weights;
  Rgb unlit_weight;
  Rgb full_norm;
  int channel;  // the first
};

}  // namespace glint
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/scatter.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// The count of taps is known here, so that their weights and steps stay in registers, and loads are left to the light
// itself. Where every tap is lit, the plain sum has the same bits as the careful one, for half the work.
template <size_t kSteps, size_t kChannels, bool kCareful>
struct Taps {
  using Channels = std::array<Vec, kChannels>;
  using Lines = std::array<const float*, 2 * kSteps - 1>;  // the centre, then each pair

  std::array<Channels, kSteps> weights;
  Channels unlit_weight;
  Channels per_full_norm;

  HWY_INLINE explicit Taps(const Blur& blur) {
    for (size_t c = 0; c < kChannels; ++c) {
      for (size_t step = 0; step < kSteps; ++step)
        weights[step][c] = splat(step < blur.weights.size() ? blur.weights[step][blur.channel + c] : 0);
      unlit_weight[c] = splat(blur.unlit_weight[blur.channel + c]);
      per_full_norm[c] = splat(1 / blur.full_norm[blur.channel + c]);
    }
  }

  HWY_INLINE Channels mean(const Lines& lines, int at) const {
    const Vec zero = splat(0);
    const Vec own = load(lines[0] + at);
    Channels total;
    Channels norm;
    for (size_t c = 0; c < kChannels; ++c) {
      norm[c] = kCareful ? IfThenElse(own > zero, weights[0][c], unlit_weight[c]) : weights[0][c];
      total[c] = (kCareful ? Abs(own) : own) * norm[c];
    }
#pragma GCC unroll 16
    for (size_t step = 1; step < kSteps; ++step) {
      const Vec one = load(lines[2 * step - 1] + at);
      const Vec other = load(lines[2 * step] + at);
      const Vec sum = kCareful ? Max(one, zero) + Max(other, zero) : one + other;
      const Vec lit = IfThenElseZero(one > zero, splat(1)) + IfThenElseZero(other > zero, splat(1));
      for (size_t c = 0; c < kChannels; ++c) {
        total[c] = MulAdd(sum, weights[step][c], total[c]);
        norm[c] = MulAdd(lit, weights[step][c], norm[c]);
      }
    }
    for (size_t c = 0; c < kChannels; ++c) total[c] *= kCareful ? splat(1) / norm[c] : per_full_norm[c];
    return total;
  }
};

template <size_t kSteps, size_t kChannels, bool kCareful>
HWY_NOINLINE void blur_rows(const Blur blur) {
  using Own = Taps<kSteps, kChannels, kCareful>;
  const Own taps(blur);
  std::array<ptrdiff_t, kSteps> steps{};  // spare ones weigh nothing
  std::ranges::copy(blur.steps, steps.begin());
  for (ptrdiff_t row = 0; row < blur.size.height; ++row) {
    typename Own::Lines lines;
    for (size_t tap = 0; tap < lines.size(); ++tap)
      lines[tap] = blur.lines[row + (tap % 2 == 1 ? -steps[tap / 2 + 1] : steps[tap / 2])];
    const float* metalness = blur.metalness + row * blur.metalness_stride;
    std::array<float*, kChannels> out;
    for (size_t c = 0; c < kChannels; ++c) out[c] = blur.out[blur.channel + c] + row * blur.out_stride;
    for (int x = 0; x < blur.size.width; x += kLanes) {
      const auto mean = taps.mean(lines, x);
      const Vec own = load(lines[0] + x);
      const auto keeps_own = load(metalness + x) > splat(kScatterMetalnessLimit);
      for (size_t c = 0; c < kChannels; ++c) {
        const Vec value = IfThenElse(keeps_own, kCareful ? Abs(own) : own, mean[c]);
        store(kCareful && blur.keeps_marks ? IfThenElse(own > splat(0), value, Neg(value)) : value, out[c] + x);
      }
    }
  }
}

template <size_t kSteps>
HWY_INLINE void blur_with(const Blur& blur, bool is_grey, bool all_lit) {
  if (is_grey) return all_lit ? blur_rows<kSteps, 3, false>(blur) : blur_rows<kSteps, 3, true>(blur);
  all_lit ? blur_rows<kSteps, 1, false>(blur) : blur_rows<kSteps, 1, true>(blur);
}

void run_blur(const Blur& blur, bool is_grey, bool all_lit) {
  const size_t steps = blur.steps.size();
  if (steps <= 5) return blur_with<5>(blur, is_grey, all_lit);
  if (steps <= 8) return blur_with<8>(blur, is_grey, all_lit);
  if (steps <= 9) return blur_with<9>(blur, is_grey, all_lit);
  blur_with<ScatterKernel::kMostTaps / 2 + 1>(blur, is_grey, all_lit);
}

bool mark_unlent(bool metal_lends, const float* metalness, int count, float* diffuse) {
  for (int i = 0; !metal_lends && i < count; i += kLanes) {
    const Vec own = load(diffuse + i);
    store(IfThenElse(load(metalness + i) > splat(kScatterMetalnessLimit), Neg(own), own), diffuse + i);
  }
  Vec least = splat(1);
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) least = Min(least, load(diffuse + i));
  if (i < count) least = Min(least, IfThenElse(FirstN(Floats(), count - i), load(diffuse + i), least));
  return AllTrue(Floats(), least > splat(0));
}

void own_or_else(const float* own, const float* metalness, float own_share, float scattered, int count, float* out) {
  for (int i = 0; i < count; i += kLanes) {
    store(IfThenElse(load(metalness + i) > splat(kScatterMetalnessLimit), load(own + i),
                     MulAdd(load(own + i), splat(own_share), splat(scattered))),
          out + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

// In units of the blur's size. The widest kernel also reaches further.
double tap_offset(int tap, int taps) {
  const int side_taps = taps / 2;
  const double even = std::clamp(tap, -side_taps, side_taps) / static_cast<double>(side_taps);
  return (taps == ScatterKernel::kMostTaps ? 3 : 2) * even * std::abs(even);
}

// d'Eon and Luebke's sum of Gaussians for skin, times the gap that the tap stands for. The blur normalises.
Rgb tap_weight(int tap, const Scatter& settings) {
  constexpr std::array<Vec2, 5> kWeightAndVariance = {
      {{0.100, 0.0484}, {0.118, 0.187}, {0.113, 0.567}, {0.358, 1.99}, {0.078, 7.41}}};
  Rgb weight{};
  for (int c = 0; c < 3; ++c) {
    const double distance = tap_offset(tap, settings.taps) / (0.001 + settings.falloff[c]);
    double profile = 0;
    for (const auto& [share, variance] : kWeightAndVariance) {
      profile += share * std::exp(-distance * distance / (2 * variance)) / variance;
    }
    weight[c] = static_cast<float>(profile * (tap_offset(tap + 1, settings.taps) - tap_offset(tap - 1, settings.taps)));
  }
  return weight;
}

}  // namespace

HWY_EXPORT(run_blur);
HWY_EXPORT(mark_unlent);
GLINTSIM_DISPATCH(own_or_else,
                  (const float* own, const float* metalness, float own_share, float scattered, int count, float* out),
                  (own, metalness, own_share, scattered, count, out))

ScatterKernel::ScatterKernel(const Scatter& settings, double mm_per_pixel)
    : metal_lends_(settings.metal_lends), steps_{0}, weights_{tap_weight(0, settings)}, unlit_weight_(weights_[0]) {
  constexpr double kRounding = 1e-6;  // a whole number of pixels must not lose one to the size's last bit
  for (int tap = 1; tap <= settings.taps / 2; ++tap) {
    const int step = static_cast<int>(tap_offset(tap, settings.taps) * settings.size_mm / mm_per_pixel + kRounding);
    if (step != reach()) {
      steps_.push_back(step);
      weights_.emplace_back();
    }
    const Rgb weight = tap_weight(tap, settings);
    for (int c = 0; c < 3; ++c) weights_.back()[c] += (step == 0 ? 2.F : 1.F) * weight[c];
  }
  for (size_t pair = 0; pair < weights_.size(); ++pair) {
    for (int c = 0; c < 3; ++c) full_norm_[c] += (pair == 0 ? 1.F : 2.F) * weights_[pair][c];
  }
}

Rgb ScatterKernel::own_shares() const {
  Rgb shares{};
  for (int c = 0; c < 3; ++c) shares[c] = weights_[0][c] * weights_[0][c] / (full_norm_[c] * full_norm_[c]);
  return shares;
}

bool ScatterKernel::withhold(const float* metalness, int count, float* diffuse) const {
  return HWY_DYNAMIC_DISPATCH(mark_unlent)(metal_lends_, metalness, count, diffuse);
}

void ScatterKernel::blur(const BlurPass& pass, std::optional<int> channel, bool all_lit) const {
  HWY_DYNAMIC_DISPATCH(run_blur)
  ({pass, steps_, weights_, unlit_weight_, full_norm_, channel.value_or(0)}, !channel, all_lit);
}

}  // namespace glint
#endif
