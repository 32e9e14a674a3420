#include "sim/shading/colour_space.h"

#include "sim/core/dispatch.h"
#include "sim/texture/colour.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/colour_space.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr float kPeakNits = 1e4F;
constexpr float kBlackCode = 7.309559e-7F;
constexpr float kEndlessCode = 1.9920601F;  // what the curve tends to

// The standard's curve is a power of a ratio of powers. After a root, which straightens its dark end, a ratio of two
// polynomials follows it to a float's precision for a third of the work. The coefficients are minimax fits.
void encode_pq(float nits, const float* linear, int count, float* code) {
  const Vec scale = splat(nits / kPeakNits);
  for (int i = 0; i < count; i += kLanes)
    store(Sqrt(Sqrt(clamp(load(linear + i) * scale, splat(0), splat(1e12F)))), code + i);
  for (int i = 0; i < count; i += kLanes) {
    const Vec root = load(code + i);
    store(polynomial(root, 1.26130891e-10F, 2.4316726e-06F, 0.000599364412F, 0.370634225F, 1.13763219F, 0.733745284F,
                     0.105082443F, 0.00210981663F) /
              polynomial(root, 0.000172556088F, 0.0091940152F, 0.145489376F, 0.670131969F, 1.F, 0.466702857F,
                         0.0570477705F, 0.00106733355F),
          code + i);
  }
}

void decode_pq(float nits, const float* code, int count, float* linear) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec own = clamp(load(code + i), splat(kBlackCode), splat(1.9F));
    store(Sqrt((own - splat(kBlackCode)) / (splat(kEndlessCode) - own)), linear + i);
  }
  const Vec scale = splat(kPeakNits / nits);
  for (int i = 0; i < count; i += kLanes) {
    const Vec odds = load(linear + i);
    const Vec root =
        odds *
        polynomial(odds, 0.480034319F, 17.7710926F, 116.873819F, 198.446133F, 255.717126F, 179.750465F, 101.67228F) /
        polynomial(odds, 1.F, 61.2908993F, 474.180344F, 157.877634F, 209.549893F, -30.0031824F, 5.59384601F,
                   -0.489794012F);
    store(square(square(root)) * scale, linear + i);
  }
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
