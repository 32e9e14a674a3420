#include <cmath>

#include "sim/core/dispatch.h"
#include "sim/shading/light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/diffuse.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Burley 2012, renormalised as in Lagarde and de Rousiers 2014.
void burley(const Angles& angles, int count, float* light) {
  const float* cos_view_half = angles.cos_view_half;
  for (int i = 0; i < count; i += kLanes) {
    const Vec one = splat(1);
    const Vec roughness = load(&angles.roughness[i]);
    const Vec cos_light = load(&angles.cos_light[i]);
    const Vec edge = MulSub(roughness, MulAdd(splat(2), square(load(cos_view_half + i)), splat(0.5F)), one);
    const Vec entering = MulAdd(edge, fifth_power(one - cos_light), one);
    const Vec leaving = MulAdd(edge, fifth_power(one - load(&angles.cos_view[i])), one);
    store(entering * leaving * NegMulAdd(splat(0.338F), roughness, one) * cos_light, light + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

// entering × n·l is at most 1, and so is edge × (1 − 0.338 r).
float burley_ceiling(float least_cos_view) { return 1 + std::pow(1 - least_cos_view, 5.F); }

void lambert(const Angles& angles, int count, float* light) { std::copy_n(angles.cos_light.begin(), count, light); }

void no_diffuse(const Angles& /*angles*/, int count, float* light) { std::fill_n(light, count, 0.F); }

}  // namespace

HWY_EXPORT(burley);

std::span<const Diffuse> diffuse_models() {
  static constexpr std::array kTable = {
      Diffuse{"burley", GLINTSIM_KERNEL(burley), burley_ceiling},
      Diffuse{"lambert", lambert, [](float) { return 1.F; }},
      Diffuse{"none", no_diffuse, [](float) { return 0.F; }},
  };
  return kTable;
}

}  // namespace glint
#endif
