// Normal distributions, the D of a specular lobe.
#include "sim/core/dispatch.h"
#include "sim/shading/light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/distribution.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Walter et al. 2007.
struct Ggx {
  static HWY_INLINE Vec density(Vec alpha2, Vec cos_half) {
    const Vec sin2 = (splat(1) - cos_half) * (splat(1) + cos_half);  // keeps its digits at the peak
    return alpha2 / (splat(kPi) * square(MulAdd(alpha2, square(cos_half), sin2)));
  }
};

// Blinn 1977, normalised, with the exponent that matches α.
struct Blinn {
  static HWY_INLINE Vec density(Vec alpha2, Vec cos_half) {
    const Vec exponent = Max(splat(0), splat(2) / alpha2 - splat(2));
    const Vec falloff = exp2(Max(splat(-60), exponent * log2(Max(cos_half, splat(1e-20F)))));
    return (exponent + splat(2)) * splat(0.5 / kPi) * falloff;
  }
};

template <class Lobe>
HWY_INLINE void add_lobe(float scale, const float* roughness, const float* cos_half, const float* weight, int count,
                         float* sum) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec alpha2 = square(square(load(roughness + i) * splat(scale)));
    store(MulAdd(Lobe::density(alpha2, load(cos_half + i)), load(weight + i), load(sum + i)), sum + i);
  }
}

void add_ggx(float scale, const float* roughness, const float* cos_half, const float* weight, int count, float* sum) {
  add_lobe<Ggx>(scale, roughness, cos_half, weight, count, sum);
}

void add_blinn(float scale, const float* roughness, const float* cos_half, const float* weight, int count, float* sum) {
  add_lobe<Blinn>(scale, roughness, cos_half, weight, count, sum);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(add_ggx);
HWY_EXPORT(add_blinn);

std::span<const Distribution> distributions() {
  static constexpr std::array kTable = {
      Distribution{"ggx", GLINTSIM_KERNEL(add_ggx)},
      Distribution{"blinn", GLINTSIM_KERNEL(add_blinn)},
  };
  return kTable;
}

}  // namespace glint
#endif
