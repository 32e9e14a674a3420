// Masking and shadowing, the V of a specular lobe.
#include "sim/core/dispatch.h"
#include "sim/shading/light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/visibility.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Height-correlated Smith: Heitz 2014.
void smith(float scale, const Angles& angles, int count, float* visibility) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec alpha2 = square(square(load(&angles.roughness[i]) * splat(scale)));
    const Vec cos_light = load(&angles.cos_light[i]);
    const Vec cos_view = load(&angles.cos_view[i]);
    const Vec masking = cos_light * Sqrt(MulAdd(splat(1) - alpha2, square(cos_view), alpha2));
    const Vec shadowing = cos_view * Sqrt(MulAdd(splat(1) - alpha2, square(cos_light), alpha2));
    store(splat(0.5F) / (masking + shadowing), visibility + i);
  }
}

// Schlick's, with k = α / 2: Karis 2013.
void schlick(float scale, const Angles& angles, int count, float* visibility) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec k = square(load(&angles.roughness[i]) * splat(scale)) * splat(0.5F);
    const Vec masking = MulAdd(load(&angles.cos_view[i]), splat(1) - k, k);
    const Vec shadowing = MulAdd(load(&angles.cos_light[i]), splat(1) - k, k);
    store(splat(0.25F) / (masking * shadowing), visibility + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

void quarter(float /*scale*/, const Angles& /*angles*/, int /*count*/, float* visibility) {
  std::fill_n(visibility, kBatchSize, 0.25F);
}

}  // namespace

HWY_EXPORT(smith);
HWY_EXPORT(schlick);

std::span<const Visibility> visibilities() {
  static constexpr std::array kTable = {
      Visibility{"smith", GLINTSIM_KERNEL(smith)},
      Visibility{"schlick", GLINTSIM_KERNEL(schlick)},
      Visibility{"quarter", quarter},
      Visibility{"none", nullptr},
  };
  return kTable;
}

}  // namespace glint
#endif
