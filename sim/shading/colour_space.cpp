#include "sim/shading/colour_space.h"

#include "sim/shading/dispatch.h"
#include "sim/texture/colour.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/colour_space.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr float kM1 = 2610.F / 16384;
constexpr float kM2 = 2523.F / 32;
constexpr float kC1 = 3424.F / 4096;
constexpr float kC2PlusC3 = (2413.F + 2392.F) / 128;
constexpr float kPeakNits = 1e4F;
constexpr float kCodeLog2PerAtanh = -2.88539008F * kM2;

// The standard's ratio (c1 + c2 y) / (1 + c3 y) is near 1, where floats would lose its digits. Written as
// (1 − s) / (1 + s), its logarithm is −2 atanh(s). The loops are kept short, so that the processor overlaps their
// turns.
void encode_pq(float nits, const float* linear, int count, float* code) {
  const Vec scale = splat(nits / kPeakNits);
  for (int i = 0; i < count; i += kLanes) store(log2(Max(load(linear + i) * scale, splat(1e-37F))), code + i);
  for (int i = 0; i < count; i += kLanes) {
    const Vec y = exp2(load(code + i) * splat(kM1));
    store(NegMulAdd(y, splat(1 - kC1), splat(1 - kC1)) / MulAdd(y, splat(kC2PlusC3), splat(1 + kC1)), code + i);
  }
  for (int i = 0; i < count; i += kLanes)
    store(exp2(atanh_series(load(code + i)) * splat(kCodeLog2PerAtanh)), code + i);
}

void decode_pq(float nits, const float* code, int count, float* linear) {
  // The curve has a pole just under a code of 2.
  for (int i = 0; i < count; i += kLanes) store(log2(clamp(load(code + i), splat(1e-7F), splat(1.9F))), linear + i);
  for (int i = 0; i < count; i += kLanes) {
    const Vec angle = load(linear + i) * splat(1 / kCodeLog2PerAtanh);
    const Vec s = angle * polynomial(square(angle), 1.F, -1.F / 3, 2.F / 15);
    const Vec y = NegMulAdd(s, splat(1 + kC1), splat(1 - kC1)) / MulAdd(s, splat(kC2PlusC3), splat(1 - kC1));
    store(Max(y, splat(1e-5F)), linear + i);
  }
  for (int i = 0; i < count; i += kLanes) store(log2(load(linear + i)) * splat(1 / kM1), linear + i);
  const Vec scale = splat(kPeakNits / nits);
  for (int i = 0; i < count; i += kLanes) store(exp2(load(linear + i)) * scale, linear + i);
}

void encode_reinhard(float /*nits*/, const float* linear, int count, float* code) {
  for (int i = 0; i < count; i += kLanes) store(load(linear + i) / (splat(1) + load(linear + i)), code + i);
}

void decode_reinhard(float /*nits*/, const float* code, int count, float* linear) {
  for (int i = 0; i < count; i += kLanes) {
    store(load(code + i) / Max(splat(1) - load(code + i), splat(1e-7F)), linear + i);
  }
}

void find_luminance(const RgbIn& colour, int count, float* luminance) {
  const RgbIn in = colour;
  const Triple weights = {splat(kLuminanceWeights[0]), splat(kLuminanceWeights[1]), splat(kLuminanceWeights[2])};
  for (int i = 0; i < count; i += kLanes) store(dot(load(in.data(), i), weights), luminance + i);
}

void flag_above(const float* values, float threshold, uint32_t bit, int count, uint32_t* flags) {
  for (int i = 0; i < count; i += kLanes) {
    const auto above = RebindMask(Words(), load(values + i) > splat(threshold));
    StoreU(Or(LoadU(Words(), flags + i), IfThenElseZero(above, Set(Words(), bit))), Words(), flags + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

HWY_EXPORT(encode_pq);
HWY_EXPORT(decode_pq);
HWY_EXPORT(encode_reinhard);
HWY_EXPORT(decode_reinhard);

void keep(float /*nits*/, const float* in, int count, float* out) {
  if (in != out) std::copy_n(in, count, out);
}

constexpr std::array kSpaces = {
    ColourSpace{"linear", keep, keep},
    ColourSpace{"pq", GLINTSIM_KERNEL(encode_pq), GLINTSIM_KERNEL(decode_pq)},
    ColourSpace{"reinhard", GLINTSIM_KERNEL(encode_reinhard), GLINTSIM_KERNEL(decode_reinhard)},
};

}  // namespace

GLINTSIM_DISPATCH(find_luminance, (const RgbIn& colour, int count, float* luminance), (colour, count, luminance))
GLINTSIM_DISPATCH(flag_above, (const float* values, float threshold, uint32_t bit, int count, uint32_t* flags),
                  (values, threshold, bit, count, flags))

std::span<const ColourSpace> colour_spaces() { return kSpaces; }
const ColourSpace& linear_space() { return kSpaces[0]; }
const ColourSpace& pq_space() { return kSpaces[1]; }

}  // namespace glint
#endif
