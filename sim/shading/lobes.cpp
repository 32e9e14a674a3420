// Specular lobes: a normal distribution D, times a visibility V. Both are fractions, so that a lobe takes one division.
#include "sim/core/dispatch.h"
#include "sim/shading/light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/lobes.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

struct Fraction {
  Vec above;
  Vec below;
};

// Walter et al. 2007.
struct Ggx {
  static HWY_INLINE Fraction density(Vec alpha2, Vec cos_half) {
    const Vec sin2 = (splat(1) - cos_half) * (splat(1) + cos_half);  // keeps its digits at the peak
    return {alpha2, splat(kPi) * square(MulAdd(alpha2, square(cos_half), sin2))};
  }
};

// Blinn 1977, normalised, with the exponent that matches α.
struct Blinn {
  static HWY_INLINE Fraction density(Vec alpha2, Vec cos_half) {
    const Vec exponent = Max(splat(0), splat(2) / alpha2 - splat(2));
    const Vec falloff = exp2(Max(splat(-60), exponent * log2(Max(cos_half, splat(1e-20F)))));
    return {(exponent + splat(2)) * falloff, splat(2 * kPi)};
  }
};

// Each of these gives 1 / V. This is height-correlated Smith: Heitz 2014.
struct Smith {
  static HWY_INLINE Vec inverse(Vec alpha, Vec cos_light, Vec cos_view) {
    const Vec alpha2 = square(alpha);
    const Vec masking = cos_light * Sqrt(MulAdd(splat(1) - alpha2, square(cos_view), alpha2));
    return splat(2) * MulAdd(cos_view, Sqrt(MulAdd(splat(1) - alpha2, square(cos_light), alpha2)), masking);
  }
};

// Schlick's, with k = α / 2: Karis 2013.
struct Schlick {
  static HWY_INLINE Vec inverse(Vec alpha, Vec cos_light, Vec cos_view) {
    const Vec k = alpha * splat(0.5F);
    return splat(4) * MulAdd(cos_view, splat(1) - k, k) * MulAdd(cos_light, splat(1) - k, k);
  }
};

template <int kInverse>
struct Constant {
  static HWY_INLINE Vec inverse(Vec /*alpha*/, Vec /*cos_light*/, Vec /*cos_view*/) { return splat(kInverse); }
};

template <class D, class V>
HWY_INLINE void sum_products(std::span<const float> scales, const Angles& angles, int count, float* sum) {
  for (int i = 0; i < count; i += kLanes) {
    Vec total = splat(0);
    for (const float scale : scales) {
      const Vec alpha = square(load(&angles.roughness[i]) * splat(scale));
      const auto [above, below] = D::density(square(alpha), load(&angles.cos_half[i]));
      total += above / (below * V::inverse(alpha, load(&angles.cos_light[i]), load(&angles.cos_view[i])));
    }
    store(total, sum + i);
  }
}

template <class D>
HWY_INLINE void sum_under(Visibility visibility, std::span<const float> scales, const Angles& angles, int count,
                          float* sum) {
  switch (visibility) {
    case Visibility::kSmith:
      return sum_products<D, Smith>(scales, angles, count, sum);
    case Visibility::kSchlick:
      return sum_products<D, Schlick>(scales, angles, count, sum);
    case Visibility::kQuarter:
      return sum_products<D, Constant<4>>(scales, angles, count, sum);
    case Visibility::kNone:
      return sum_products<D, Constant<1>>(scales, angles, count, sum);
  }
}

void sum_lobes(Distribution distribution, Visibility visibility, std::span<const float> scales, const Angles& angles,
               int count, float* sum) {
  switch (distribution) {
    case Distribution::kGgx:
      return sum_under<Ggx>(visibility, scales, angles, count, sum);
    case Distribution::kBlinn:
      return sum_under<Blinn>(visibility, scales, angles, count, sum);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(sum_lobes,
                  (Distribution distribution, Visibility visibility, std::span<const float> scales,
                   const Angles& angles, int count, float* sum),
                  (distribution, visibility, scales, angles, count, sum))

}  // namespace glint
#endif
