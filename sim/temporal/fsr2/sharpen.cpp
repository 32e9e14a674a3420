#include <cmath>

#include "sim/core/dispatch.h"
#include "sim/temporal/fsr2/fsr2.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/fsr2/sharpen.cpp"
#include <hwy/foreach_target.h>

#include "sim/temporal/fsr2/fsr2-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// The strongest lobe that keeps a channel from 0 to 1. Where its neighbours straddle 1, it is none.
HWY_INLINE Vec lobe_within(Vec low, Vec high) {
  const Vec room = low - splat(1);
  return splat(0.25F) * Max(Neg(low) / Max(high, splat(1e-30F)),
                            (splat(1) - high) / IfThenElse(room == splat(0), splat(-1e-9F), room));
}

HWY_INLINE Vec fast_reciprocal(Vec value) {
  const Vec guess = BitCast(Floats(), Set(Words(), 0x7ef19fffU) - BitCast(Words(), value));
  return guess * NegMulAdd(guess, value, splat(2));
}

// FSR 2's own robust contrast-adaptive sharpening, which is not tone mapped.
void sharpen_linear(const Image& image, float sharpness, Image& sharp) {
  const Rect rect = sharp.rect();
  constexpr std::array<Point, 4> kSides = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  const Triple to_luma = {splat(0.5F), splat(1), splat(0.5F)};
  const Vec strength = splat(std::exp2(2 * sharpness - 2));
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kLanes) {
      const Triple own = in_range(load(image.in(x, y).data(), 0));
      Triple ring = {splat(0), splat(0), splat(0)};
      Triple high = ring;
      Triple low = {splat(kMostHalf), splat(kMostHalf), splat(kMostHalf)};
      Vec darkest = dot(own, to_luma);
      Vec brightest = darkest;
      for (const Point side : kSides) {
        const Triple value = in_range(load(image.in(x + side.x, y + side.y).data(), 0));
        add_scaled(ring, value, splat(1));
        low = least_of(low, value);
        high = most_of(high, value);
        darkest = Min(darkest, dot(value, to_luma));
        brightest = Max(brightest, dot(value, to_luma));
      }
      const Vec noise = saturate(Abs(MulSub(dot(ring, to_luma), splat(0.25F), dot(own, to_luma))) *
                                 fast_reciprocal(brightest - darkest));
      const Vec lobe =
          clamp(largest({lobe_within(low.x, high.x), lobe_within(low.y, high.y), lobe_within(low.z, high.z)}),
                splat(-0.1875F), splat(0)) *
          strength * NegMulAdd(noise, splat(0.5F), splat(1));
      Triple result = own;
      add_scaled(result, ring, lobe);
      result = scaled(result, fast_reciprocal(MulAdd(lobe, splat(4), splat(1))));
      store(result.x, sharp.channels[0].at(x, y));
      store(result.y, sharp.channels[1].at(x, y));
      store(result.z, sharp.channels[2].at(x, y));
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(sharpen_linear, (const Image& image, float sharpness, Image& sharp), (image, sharpness, sharp))

}  // namespace glint
#endif
