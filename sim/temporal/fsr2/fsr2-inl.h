// What FSR 2's kernels share. Highway includes this once for each target, hence the guard that toggles.
#if defined(GLINTSIM_FSR2_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLINTSIM_FSR2_INL_H
#undef GLINTSIM_FSR2_INL_H
#else
#define GLINTSIM_FSR2_INL_H
#endif

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr float kMostHalf = 65504;

// As a half float stores it: Direct3D rounds towards zero.
HWY_INLINE Vec stored(Vec value) { return And(value, BitCast(Floats(), Set(Words(), 0xffffe000U))); }

HWY_INLINE Vec ratio(Vec one, Vec other) { return Min(one, other) / Max(Max(one, other), splat(1e-30F)); }
HWY_INLINE Vec root(Vec value, float degree) { return exp2(log2(Max(value, splat(1e-30F))) * splat(1 / degree)); }

HWY_INLINE Triple least_of(const Triple& a, const Triple& b) { return {Min(a.x, b.x), Min(a.y, b.y), Min(a.z, b.z)}; }
HWY_INLINE Triple most_of(const Triple& a, const Triple& b) { return {Max(a.x, b.x), Max(a.y, b.y), Max(a.z, b.z)}; }
HWY_INLINE Triple blend(const Triple& from, const Triple& to, Vec part) {
  return {lerp(from.x, to.x, part), lerp(from.y, to.y, part), lerp(from.z, to.z, part)};
}
HWY_INLINE void add_scaled(Triple& sum, const Triple& value, Vec by) {
  sum = {MulAdd(value.x, by, sum.x), MulAdd(value.y, by, sum.y), MulAdd(value.z, by, sum.z)};
}
HWY_INLINE Vec largest(const Triple& rgb) { return Max(rgb.x, Max(rgb.y, rgb.z)); }
HWY_INLINE Triple in_range(const Triple& rgb) {
  const Vec most = splat(kMostHalf);
  return {clamp(rgb.x, splat(0), most), clamp(rgb.y, splat(0), most), clamp(rgb.z, splat(0), most)};
}

HWY_INLINE Triple to_ycocg(const Triple& rgb) {
  const Vec outer = (rgb.x + rgb.z) * splat(0.25F);
  return {MulAdd(rgb.y, splat(0.5F), outer), (rgb.x - rgb.z) * splat(0.5F), MulSub(rgb.y, splat(0.5F), outer)};
}
HWY_INLINE Triple to_rgb(const Triple& ycocg) {
  return {ycocg.x + ycocg.y - ycocg.z, ycocg.x + ycocg.z, ycocg.x - ycocg.y - ycocg.z};
}

HWY_INLINE Triple tone_mapped(const Triple& rgb) {
  return scaled(rgb, splat(1) / (splat(1) + Max(splat(0), largest(rgb))));
}
HWY_INLINE Triple tone_unmapped(const Triple& rgb) {
  return scaled(rgb, splat(1) / Max(splat(1 / kMostHalf), splat(1) - largest(rgb)));
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
