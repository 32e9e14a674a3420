#include "sim/shading/agx.h"

#include "sim/core/dispatch.h"
#include "sim/shading/appearance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/agx.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

void apply_contrast(float* values, int count) {
  constexpr float kLeastStops = -12.47393F;
  constexpr float kMostStops = 4.026069F;
  for (int i = 0; i < count; i += kLanes) {
    const Vec stops = log2(Max(load(values + i), splat(1e-10F)));
    const Vec x = saturate((stops - splat(kLeastStops)) * splat(1 / (kMostStops - kLeastStops)));
    store(polynomial(x, -0.00232F, 0.1191F, 0.4298F, -6.868F, 31.96F, -40.14F, 15.5F), values + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(apply_contrast);

Image agx(const Image& linear) {
  constexpr Matrix3 kInset = {
      {{0.842479F, 0.0784336F, 0.0792237F}, {0.0423282F, 0.878469F, 0.0791661F}, {0.0423757F, 0.0784336F, 0.879143F}}};
  const Rect rect = linear.rect();
  Image codes(rect, 3);
  mix_channels(kInset, linear, rect, codes);
  for (Plane& plane : codes.channels) {
    for (int y = rect.y0; y < rect.y1; ++y) HWY_DYNAMIC_DISPATCH(apply_contrast)(plane.row(y), rect.width());
  }
  mix_channels(inverse(kInset), codes, rect, codes);
  return codes;
}

}  // namespace glint
#endif
