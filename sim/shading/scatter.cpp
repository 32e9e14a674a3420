#include "sim/shading/scatter.h"

#include "sim/shading/dispatch.h"
#include "sim/texture/material.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/scatter.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

HWY_INLINE Triple load_tap(const float* grey, int at) {
  const Vec value = load(grey + at);
  return {value, value, value};
}
HWY_INLINE Triple load_tap(const RgbIn& colour, int at) { return load(colour.data(), at); }

HWY_INLINE void add_weighted(const Triple& value, const Rgb& weight, Triple& sum) {
  sum = {MulAdd(value.x, splat(weight[0]), sum.x), MulAdd(value.y, splat(weight[1]), sum.y),
         MulAdd(value.z, splat(weight[2]), sum.z)};
}

template <class Tap>
HWY_INLINE void add_lit_taps(const Tap* taps, const Rgb* weights, size_t pairs, int at, Triple& total, Triple& norm) {
  const Vec zero = splat(0);
  for (size_t pair = 1; pair <= pairs; ++pair) {
    const Triple before = load_tap(taps[2 * pair - 1], at);
    const Triple after = load_tap(taps[2 * pair], at);
    const Vec lit = IfThenElseZero(before.x > zero, splat(1)) + IfThenElseZero(after.x > zero, splat(1));
    add_weighted({lit, lit, lit}, weights[pair], norm);
    add_weighted({Max(before.x, zero) + Max(after.x, zero), Max(before.y, zero) + Max(after.y, zero),
                  Max(before.z, zero) + Max(after.z, zero)},
                 weights[pair], total);
  }
}

template <class Tap>
HWY_INLINE void blur(const Tap* taps, const Rgb* weights, size_t pairs, const float* metalness, int count,
                     const RgbOut& out) {
  const Vec zero = splat(0);
  const Vec one = splat(1);
  Triple all_lit = {splat(weights[0][0]), splat(weights[0][1]), splat(weights[0][2])};
  const Triple centre_weight = all_lit;
  for (size_t pair = 1; pair <= pairs; ++pair) add_weighted({one + one, one + one, one + one}, weights[pair], all_lit);
  for (int i = 0; i < count; i += kLanes) {
    const Triple centre = load_tap(taps[0], i);
    const Triple own = {Abs(centre.x), Abs(centre.y), Abs(centre.z)};
    const Triple own_part = {own.x * centre_weight.x, own.y * centre_weight.y, own.z * centre_weight.z};
    // Most often every tap is lit. The plain sum then has the same bits as the careful one, for half the work.
    Triple norm = all_lit;
    Triple total = own_part;
    Vec dimmest = one;
    for (size_t pair = 1; pair <= pairs; ++pair) {
      const Triple before = load_tap(taps[2 * pair - 1], i);
      const Triple after = load_tap(taps[2 * pair], i);
      dimmest = Min(dimmest, Min(before.x, after.x));
      add_weighted({before.x + after.x, before.y + after.y, before.z + after.z}, weights[pair], total);
    }
    if (!AllTrue(Floats(), dimmest > zero)) {
      norm = centre_weight;
      total = own_part;
      add_lit_taps(taps, weights, pairs, i, total, norm);
    }
    const auto keeps_own = load(metalness + i) > splat(kScatterMetalnessLimit);
    const Vec sign = std::is_pointer_v<Tap> ? IfThenElse(centre.x > zero, one, splat(-1)) : one;
    store(sign * IfThenElse(keeps_own, own.x, total.x / norm.x), out[0] + i);
    store(sign * IfThenElse(keeps_own, own.y, total.y / norm.y), out[1] + i);
    store(sign * IfThenElse(keeps_own, own.z, total.z / norm.z), out[2] + i);
  }
}

void own_or_else(const float* own, const float* metalness, float own_share, float scattered, int count, float* out) {
  for (int i = 0; i < count; i += kLanes) {
    store(IfThenElse(load(metalness + i) > splat(kScatterMetalnessLimit), load(own + i),
                     MulAdd(load(own + i), splat(own_share), splat(scattered))),
          out + i);
  }
}

void blur_across(const float* const* taps, std::span<const Rgb> weights, const float* metalness, int count,
                 RgbOut out) {
  blur(taps, weights.data(), weights.size() - 1, metalness, count, out);
}

void blur_down(const RgbIn* taps, std::span<const Rgb> weights, const float* metalness, int count, RgbOut out) {
  blur(taps, weights.data(), weights.size() - 1, metalness, count, out);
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

HWY_EXPORT(blur_across);
HWY_EXPORT(blur_down);
GLINTSIM_DISPATCH(own_or_else,
                  (const float* own, const float* metalness, float own_share, float scattered, int count, float* out),
                  (own, metalness, own_share, scattered, count, out))

ScatterKernel::ScatterKernel(const Scatter& settings, double mm_per_pixel)
    : metal_lends_(settings.metal_lends), offsets_{0}, weights_{tap_weight(0, settings)} {
  constexpr double kRounding = 1e-6;  // a whole number of pixels must not lose one to the size's last bit
  for (int tap = 1; tap <= settings.taps / 2; ++tap) {
    const int step = static_cast<int>(tap_offset(tap, settings.taps) * settings.size_mm / mm_per_pixel + kRounding);
    if (tap == 1 || step != reach()) {
      offsets_.insert(offsets_.end(), {-step, step});
      weights_.emplace_back();
    }
    const Rgb weight = tap_weight(tap, settings);
    for (int c = 0; c < 3; ++c) weights_.back()[c] += weight[c];
  }
}

float ScatterKernel::own_share() const {
  float own = weights_[0][1];
  float total = own;
  for (size_t pair = 1; pair < weights_.size(); ++pair) {
    total += 2 * weights_[pair][1];
    own += offsets_[2 * pair] == 0 ? 2 * weights_[pair][1] : 0;
  }
  return own * own / (total * total);
}

void ScatterKernel::withhold(const float* metalness, int count, float* diffuse) const {
  if (metal_lends_) return;
  for (int i = 0; i < count; ++i) diffuse[i] = metalness[i] > kScatterMetalnessLimit ? -diffuse[i] : diffuse[i];
}

void ScatterKernel::across(std::span<const float* const> diffuse, const float* metalness, int count,
                           const RgbOut& out) const {
  HWY_DYNAMIC_DISPATCH(blur_across)(diffuse.data(), weights_, metalness, count, out);
}

void ScatterKernel::down(std::span<const RgbIn> blurred, const float* metalness, int count, const RgbOut& out) const {
  HWY_DYNAMIC_DISPATCH(blur_down)(blurred.data(), weights_, metalness, count, out);
}

}  // namespace glint
#endif
