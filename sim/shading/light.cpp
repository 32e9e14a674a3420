#include "sim/shading/light.h"

#include <cmath>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/light.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

HWY_INLINE Vec reflectance(Vec albedo, Vec metalness) {
  return MulAdd(metalness, albedo - splat(kDielectricF0), splat(kDielectricF0));
}

template <bool kIsEven>
HWY_INLINE void find_cosines(const SurfaceSpan surface, const LightBatch& lights, int count, Angles& angles) {
  const auto term = [&](int first, int at) HWY_ATTR {
    return Triple{load(&lights.terms[first][at]), load(&lights.terms[first + 1][at]),
                  load(&lights.terms[first + 2][at])};
  };
  const Triple view = {splat(lights.to_view[0]), splat(lights.to_view[1]), splat(lights.to_view[2])};
  const Triple to_light = term(kToLight, 0);
  const Triple halfway = term(kHalfway, 0);
  for (int i = 0; i < count; i += kLanes) {
    const Triple normal = load(surface.data(), i);
    store(saturate(dot(normal, kIsEven ? to_light : term(kToLight, i))), &angles.cos_light[i]);
    store(saturate(dot(normal, kIsEven ? halfway : term(kHalfway, i))), &angles.cos_half[i]);
    store(clamp(dot(normal, view), splat(kLeastCosView), splat(1)), &angles.cos_view[i]);
    store(Max(load(surface[kSurfaceRoughness] + i), splat(kLeastRoughness)), &angles.roughness[i]);
  }
}

void find_angles(const SurfaceSpan& surface, const LightBatch& lights, int count, Angles& angles) {
  lights.is_even ? find_cosines<true>(surface, lights, count, angles)
                 : find_cosines<false>(surface, lights, count, angles);
  angles.cos_view_half = lights.terms[kCosViewHalf].data();
}

// cos(θ − δ) by the sum formula, with δ's sine and cosine as short series: δ is at most a right angle.
void turn_towards_mirror(const float* radians, int count, Angles& angles) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec turn = Min(load(radians + i), splat(kPi / 2));
    const Vec sin_turn = saturate(turn * polynomial(square(turn), 1.F, -1.F / 6, 1.F / 120));
    const Vec cos_turn = Sqrt(splat(1) - square(sin_turn));
    const Vec cos_half = load(&angles.cos_half[i]);
    const Vec turned = MulAdd(cos_half, cos_turn, Sqrt(splat(1) - square(cos_half)) * sin_turn);
    store(IfThenElse(cos_half >= cos_turn, splat(1), saturate(turned)), &angles.cos_half[i]);
  }
}

// Schlick 1994, with F90 = 1; the game caps the product at 100.
void apply_fresnel(const Lighting& lighting, const SurfaceSpan& surface, const Angles& angles, const float* lobes,
                   int count, const RgbOut& specular) {
  const SurfaceSpan in = surface;
  const RgbOut out = specular;
  const bool bare = lighting.bare();
  const Vec weight = splat(lighting.lobe_weight());
  const float* cos_view_half = angles.cos_view_half;
  for (int i = 0; i < count; i += kLanes) {
    const Vec metalness = load(in[kSurfaceMetalness] + i);
    const Vec cos_light = load(&angles.cos_light[i]);
    const Vec sum = IfThenElseZero(cos_light > splat(0), load(lobes + i) * weight);
    const Vec grazing = fifth_power(splat(1) - load(cos_view_half + i));
    const Vec irradiance = cos_light * splat(kPi);
    for (int c = 0; c < 3; ++c) {
      const Vec f0 = reflectance(load(in[kAlbedo + c] + i), metalness);
      store(bare ? f0 * sum : Min(splat(100), MulAdd(splat(1) - f0, grazing, f0) * sum) * irradiance, out[c] + i);
    }
  }
}

void add_diffuse(const Lighting& lighting, const SurfaceSpan& surface, const RgbIn& specular, const RgbIn& diffuse,
                 int count, const RgbOut& radiance) {
  const Vec exposure = splat(lighting.exposure);
  const SurfaceSpan in = surface;  // copies, which the stores cannot alias
  const RgbIn light = diffuse;
  const RgbIn shine = specular;
  const RgbOut out = radiance;
  for (int i = 0; i < count; i += kLanes) {
    const Vec dielectric = splat(1) - load(in[kSurfaceMetalness] + i);
    for (int c = 0; c < 3; ++c)
      store(MulAdd(load(in[kAlbedo + c] + i) * dielectric, load(light[c] + i), load(shine[c] + i)) * exposure,
            out[c] + i);
  }
}

void light_uniformly(const SurfaceSpan& surface, int count, const RgbOut& radiance) {
  for (int i = 0; i < count; i += kLanes) {
    const Triple normal = load(surface.data(), i);
    const Vec metalness = load(surface[kSurfaceMetalness] + i);
    for (int c = 0; c < 3; ++c) {
      const Vec albedo = load(surface[kAlbedo + c] + i);
      const Vec lit = MulAdd(albedo, splat(1) - metalness, reflectance(albedo, metalness));
      store(IfThenElseZero(dot(normal, normal) > splat(0), lit), radiance[c] + i);
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(find_angles, (const SurfaceSpan& surface, const LightBatch& lights, int count, Angles& angles),
                  (surface, lights, count, angles))
GLINTSIM_DISPATCH(add_diffuse,
                  (const Lighting& lighting, const SurfaceSpan& surface, const RgbIn& specular, const RgbIn& diffuse,
                   int count, const RgbOut& radiance),
                  (lighting, surface, specular, diffuse, count, radiance))
GLINTSIM_DISPATCH(light_uniformly, (const SurfaceSpan& surface, int count, const RgbOut& radiance),
                  (surface, count, radiance))
GLINTSIM_DISPATCH(turn_towards_mirror, (const float* radians, int count, Angles& angles), (radians, count, angles))
HWY_EXPORT(apply_fresnel);

void find_specular(const Lighting& lighting, const SurfaceSpan& surface, const Angles& angles, int count,
                   const RgbOut& specular) {
  Batch sum;
  sum_lobes(lighting.distribution, lighting.visibility, lighting.lobes, angles, count, sum.data());
  HWY_DYNAMIC_DISPATCH(apply_fresnel)(lighting, surface, angles, sum.data(), count, specular);
}

}  // namespace glint
#endif
