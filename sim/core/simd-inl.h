// Vector arithmetic for the kernels. Highway includes this once for each target, hence the guard that toggles.
#if defined(GLINTSIM_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLINTSIM_SIMD_INL_H
#undef GLINTSIM_SIMD_INL_H
#else
#define GLINTSIM_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <numbers>

#include "sim/core/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kMostLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using Vec = hn::Vec<Floats>;
constexpr int kLanes = hn::MaxLanes(Floats());

HWY_INLINE Vec splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vec load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vec value, float* to) { hn::StoreU(value, Floats(), to); }

HWY_INLINE Vec clamp(Vec value, Vec low, Vec high) { return Min(Max(value, low), high); }
HWY_INLINE Vec saturate(Vec value) { return clamp(value, splat(0), splat(1)); }
// Exact at both ends.
HWY_INLINE Vec lerp(Vec from, Vec to, Vec part) { return MulAdd(to, part, from * (splat(1) - part)); }
HWY_INLINE Vec square(Vec value) { return value * value; }
HWY_INLINE Vec fifth_power(Vec value) { return square(square(value)) * value; }

// Coefficients from the constant term up.
HWY_INLINE Vec polynomial(Vec /*x*/, float constant) { return splat(constant); }
template <class... Rest>
HWY_INLINE Vec polynomial(Vec x, float constant, Rest... rest) {
  return MulAdd(polynomial(x, rest...), x, splat(constant));
}

HWY_INLINE Vec atanh_series(Vec small) { return small * polynomial(square(small), 1.F, 1.F / 3, 1.F / 5, 1.F / 7); }

// For positive, normal floats; within 1e-7 plus rounding.
HWY_INLINE Vec log2(Vec value) {
  const auto bits = BitCast(Ints(), value);
  const auto exponent = hn::ShiftRight<23>(bits - Set(Ints(), 0x3f3504f3));  // leaves a mantissa in [√½, √2)
  const Vec mantissa = BitCast(Floats(), bits - hn::ShiftLeft<23>(exponent));
  const Vec half_log = atanh_series((mantissa - splat(1)) / (mantissa + splat(1)));
  return MulAdd(half_log, splat(2.88539008F), ConvertTo(Floats(), exponent));
}

// For powers in [−125, 127]; within 2e-7 of the result.
HWY_INLINE Vec exp2(Vec power) {
  const Vec rounder = splat(0x1.8p23F);  // adding it leaves the nearest integer in the low bits
  const Vec shifted = power + rounder;
  const Vec x = power - (shifted - rounder);
  // Split into even and odd powers, which halves the chain of dependent steps.
  const Vec rest = MulAdd(polynomial(square(x), std::numbers::ln2_v<float>, 0.0555041087F, 0.00133335581F), x,
                          polynomial(square(x), 1.F, 0.240226507F, 0.00961812911F, 0.000154035304F));
  return BitCast(Floats(), BitCast(Words(), rest) + hn::ShiftLeft<23>(BitCast(Words(), shifted)));
}

struct Triple {
  Vec x;
  Vec y;
  Vec z;
};

HWY_INLINE Triple load(const float* const* from, int at) {
  return {load(from[0] + at), load(from[1] + at), load(from[2] + at)};
}
HWY_INLINE Vec dot(const Triple& a, const Triple& b) { return MulAdd(a.x, b.x, MulAdd(a.y, b.y, a.z * b.z)); }
HWY_INLINE Triple scaled(const Triple& a, Vec by) { return {a.x * by, a.y * by, a.z * by}; }

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
