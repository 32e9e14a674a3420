#include "sim/shading/decal.h"

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/decal.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

HWY_INLINE Triple rebuild_normal(const Samples& samples, int at) {
  const Vec x = load(samples[kNormalX] + at);
  const Vec y = load(samples[kNormalY] + at);
  return {x, y, Sqrt(Max(splat(0), NegMulAdd(x, x, NegMulAdd(y, y, splat(1)))))};
}

// Barré-Brisebois and Hill 2012; not yet of unit length.
HWY_INLINE Triple reorient(const Triple& detail, const Triple& skin) {
  const Triple b = {skin.x, skin.y, skin.z + splat(1)};
  const Vec along = dot(b, {Neg(detail.x), Neg(detail.y), detail.z});
  return {MulAdd(b.x, along, detail.x * b.z), MulAdd(b.y, along, detail.y * b.z), b.z * (along - detail.z)};
}

HWY_INLINE Triple to_world(const Triple& n, const TangentFrames& frames, int at) {
  if (frames[0] == nullptr) return n;
  const Triple t = load(frames.data(), at);
  const Triple b = load(frames.data() + 3, at);
  const Triple up = load(frames.data() + 6, at);
  return {dot(n, {t.x, b.x, up.x}), dot(n, {t.y, b.y, up.y}), dot(n, {t.z, b.z, up.z})};
}

// A zero vector stays zero.
HWY_INLINE Triple over_length(const Triple& n, Vec length) {
  return scaled(n, IfThenElseZero(length > splat(1e-6F), splat(1) / length));
}

// Rounds to the G-buffer's unsigned codes, if it has any.
struct Quantiser {
  float steps;

  HWY_INLINE Vec operator()(Vec value) const { return steps > 0 ? Round(value * splat(steps)) / splat(steps) : value; }
  HWY_INLINE Vec signed_part(Vec value) const {
    return MulSub((*this)(MulAdd(value, splat(0.5F), splat(0.5F))), splat(2), splat(1));
  }
  HWY_INLINE Triple operator()(const Triple& n) const {
    if (steps == 0) return n;
    const Vec present = IfThenElseZero(dot(n, n) > splat(0), splat(1));
    return scaled({signed_part(n.x), signed_part(n.y), signed_part(n.z)}, present);
  }
};

HWY_INLINE Triple as_stored(const Triple& n, bool encoded) {
  return over_length(n, encoded ? Max(Abs(n.x), Max(Abs(n.y), Abs(n.z))) : Sqrt(dot(n, n)));
}

HWY_INLINE void blend_normals(const Decal decal, const Blending blending, const Samples maps, const Samples skin,
                              const TangentFrames& frames, Quantiser quantise, int count, const RgbOut out) {
  const float* mask = maps[decal.uses_mask ? kMask : kAlpha];
  for (int i = 0; i < count; i += kLanes) {
    const Triple base = rebuild_normal(skin, i);
    const Triple detail = rebuild_normal(maps, i);
    Vec weight = splat(decal.normal_alpha) * load(mask + i);
    if (decal.reorients_normal && blending.fade) weight *= saturate(splat(kFadeSlope) * (splat(1) - detail.z));
    weight = saturate(weight);
    const Triple written = decal.reorients_normal ? reorient(detail, base) : detail;
    const Triple under = quantise(as_stored(to_world(base, frames, i), blending.encoded_normals));
    const Triple over = as_stored(to_world(written, frames, i), blending.encoded_normals);
    const Triple mixed =
        quantise({lerp(under.x, over.x, weight), lerp(under.y, over.y, weight), lerp(under.z, over.z, weight)});
    store(mixed.x, out[0] + i);
    store(mixed.y, out[1] + i);
    store(mixed.z, out[2] + i);
  }
  for (int i = 0; i < count; i += kLanes) {
    const Triple unit = as_stored(load(out.data(), i), false);
    store(unit.x, out[0] + i);
    store(unit.y, out[1] + i);
    store(unit.z, out[2] + i);
  }
}

HWY_INLINE void blend_surface(const Decal decal, const Samples maps, const Samples skin, Quantiser quantise, int count,
                              const std::array<float*, kSurfaceChannelCount> out, const float* secondary_mask) {
  const Vec slope = splat(contrast_slope(decal));
  for (int i = 0; i < count; i += kLanes) {
    Vec coverage = square(saturate(MulAdd(load(maps[kAlpha] + i) - splat(0.5F), slope, splat(0.5F))));
    if (secondary_mask != nullptr)
      coverage *= NegMulAdd(splat(decal.secondary_influence), load(secondary_mask + i), splat(1));
    const Vec weight = saturate(splat(decal.surface_alpha) * coverage);
    const Vec roughness = MulAdd(load(maps[kRoughness] + i), splat(decal.roughness_scale), splat(decal.roughness_bias));
    const Vec metalness = MulAdd(load(maps[kMetalness] + i), splat(decal.metalness_scale), splat(decal.metalness_bias));
    store(quantise(lerp(quantise(saturate(load(skin[kRoughness] + i))), saturate(roughness), weight)),
          out[kSurfaceRoughness] + i);
    store(quantise(lerp(quantise(saturate(load(skin[kMetalness] + i))), saturate(metalness), weight)),
          out[kSurfaceMetalness] + i);

    const Vec opacity = saturate(splat(decal.diffuse_alpha) * coverage);
    const auto opaque = opacity == splat(1);
    const bool roots_needed = quantise.steps > 0 || !AllTrue(Floats(), opaque);
    for (int c = 0; c < 3; ++c) {
      Vec colour = saturate(load(maps[kRed + c] + i) * splat(decal.tint[c]));
      if (roots_needed) {
        const Vec under = quantise(Sqrt(saturate(load(skin[kRed + c] + i))));
        const Vec mixed = square(quantise(lerp(under, Sqrt(colour), opacity)));
        colour = quantise.steps > 0 ? mixed : IfThenElse(opaque, colour, mixed);
      }
      store(colour, out[kAlbedo + c] + i);
    }
  }
}

void blend_decal(const Decal& decal, const Blending& blending, const Samples& maps, const Samples& skin,
                 const TangentFrames& frames, int count, const std::array<float*, kSurfaceChannelCount>& gbuffer,
                 const float* secondary_mask) {
  const Quantiser quantise{static_cast<float>((1 << blending.gbuffer_bits) - 1)};
  blend_normals(decal, blending, maps, skin, frames, quantise, count, {gbuffer[0], gbuffer[1], gbuffer[2]});
  blend_surface(decal, maps, skin, quantise, count, gbuffer, secondary_mask);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(blend_decal,
                  (const Decal& decal, const Blending& blending, const Samples& maps, const Samples& skin,
                   const TangentFrames& frames, int count, const std::array<float*, kSurfaceChannelCount>& gbuffer,
                   const float* secondary_mask),
                  (decal, blending, maps, skin, frames, count, gbuffer, secondary_mask))

}  // namespace glint
#endif
