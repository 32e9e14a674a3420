#include "sim/shading/lamps.h"

#include "sim/core/dispatch.h"
#include "sim/scene/mesh_view.h"
#include "sim/shading/probe_light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/lamps.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

HWY_INLINE Triple splat(const Vec3& vector) {
  return {splat(static_cast<float>(vector[0])), splat(static_cast<float>(vector[1])),
          splat(static_cast<float>(vector[2]))};
}
HWY_INLINE Triple minus(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vec length(const Triple& vector) { return Sqrt(Max(dot(vector, vector), splat(1e-12F))); }
HWY_INLINE void store(const Triple& vector, Batch* to, int at) {
  store(vector.x, &to[0][at]);
  store(vector.y, &to[1][at]);
  store(vector.z, &to[2][at]);
}

void find_views(const Vec3& eye, const RgbIn& position, int count, RgbBatch& to_view) {
  for (int i = 0; i < count; i += kLanes) {
    const Triple to_eye = minus(splat(eye), load(position.data(), i));
    store(scaled(to_eye, splat(1) / length(to_eye)), to_view.data(), i);
  }
}

void find_cos_view(const SurfaceSpan& surface, const RgbIn& to_view, int count, float* cosine) {
  for (int i = 0; i < count; i += kLanes)
    store(clamp(dot(load(surface.data(), i), load(to_view.data(), i)), splat(kLeastCosView), splat(1)), cosine + i);
}

// `gain` is the falloff times the cone. Both are the game's.
void aim_beam(const Beam& beam, const RgbIn& position, const RgbIn& to_view, int count, LightBatch& aimed,
              float* gain) {
  const Triple against = scaled(splat(beam.axis), splat(-1));
  for (int i = 0; i < count; i += kLanes) {
    Triple to_light = against;
    Vec share = splat(1);
    if (beam.falloff != Beam::Falloff::kNone) {
      to_light = minus(splat(beam.position_mm), load(position.data(), i));
      const Vec distance = length(to_light);
      to_light = scaled(to_light, splat(1) / distance);
      const Vec part = distance * splat(1 / beam.radius_mm);
      share = beam.falloff == Beam::Falloff::kLinear ? splat(1) - saturate(part)
                                                     : square(saturate(splat(1) - square(square(part)))) /
                                                           Max(square(distance * splat(0.001F)), splat(1e-4F));
      const Vec cone = saturate((dot(to_light, against) - splat(beam.cos_outer)) *
                                splat(1 / std::max(beam.cos_inner - beam.cos_outer, 1e-4F)));
      const Vec power = Max(log2(Max(cone, splat(1e-30F))) * splat(beam.softness), splat(-60));
      share = IfThenElseZero(cone > splat(0), share * exp2(power));
    }
    const Triple view = load(to_view.data(), i);
    const Triple sum = {to_light.x + view.x, to_light.y + view.y, to_light.z + view.z};
    const Triple halfway = scaled(sum, splat(1) / length(sum));
    store(to_light, &aimed.terms[kToLight], i);
    store(halfway, &aimed.terms[kHalfway], i);
    store(saturate(dot(view, halfway)), &aimed.terms[kCosViewHalf][i]);
    store(share, gain + i);
  }
}

void repeat_first(int count, LightBatch& aimed, float* gain) {
  const auto repeat = [count](float* values) HWY_ATTR {
    const Vec first = splat(values[0]);
    for (int i = 0; i < count; i += kLanes) store(first, values + i);
  };
  for (Batch& term : aimed.terms) repeat(term.data());
  repeat(gain);
}

// No light comes through the smooth surface. Returns whether any is left.
bool cut_at_horizon(const RgbIn& smooth, const LightBatch& aimed, int count, float* gain) {
  const RgbIn to_light = {aimed.terms[0].data(), aimed.terms[1].data(), aimed.terms[2].data()};
  bool any = false;
  for (int i = 0; i < count; i += kLanes) {
    const auto lit =
        And(And(dot(load(smooth.data(), i), load(to_light.data(), i)) > splat(0), load(gain + i) > splat(0)),
            FirstN(Floats(), count - i));
    store(IfThenElseZero(lit, load(gain + i)), gain + i);
    any = any || !AllFalse(Floats(), lit);
  }
  return any;
}

void add_light(const RgbIn& light, const float* gain, const Rgb& strength, int count, const RgbOut& sum) {
  for (int c = 0; c < 3; ++c) {
    for (int i = 0; i < count; i += kLanes)
      store(MulAdd(load(light[c] + i) * load(gain + i), splat(strength[c]), load(sum[c] + i)), sum[c] + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(find_views);
HWY_EXPORT(find_cos_view);
HWY_EXPORT(aim_beam);
HWY_EXPORT(repeat_first);
HWY_EXPORT(cut_at_horizon);
HWY_EXPORT(add_light);

namespace {

// A shadow ray starts this far off the surface, or the facets of a smooth mesh would shade each other.
constexpr float kShadowBiasMm = 0.3F;

constexpr Batch kZeros{};
constexpr Batch kOnes = [] {
  Batch ones{};
  ones.fill(1);
  return ones;
}();
const RgbIn kOrigin = grey(kZeros);
const RgbIn kFacing = {kZeros.data(), kZeros.data(), kOnes.data()};

RgbIn run_of(std::span<const Plane> planes, Point first, const RgbIn& otherwise) {
  if (planes.empty()) return otherwise;
  return {planes[0].at(first.x, first.y), planes[1].at(first.x, first.y), planes[2].at(first.x, first.y)};
}

}  // namespace

struct Lamps::Run {
  RgbIn position;
  RgbIn smooth;
  int count;
};

Rgb strength_at_lid(const Beam& beam) {
  LightBatch aimed({});
  Batch gain;
  HWY_DYNAMIC_DISPATCH(aim_beam)(beam, kOrigin, kFacing, 1, aimed, gain.data());
  return {gain[0] * beam.strength[0], gain[0] * beam.strength[1], gain[0] * beam.strength[2]};
}

Lamps::Lamps(const Light& light, const Direction& view, const GBuffer& gbuffer)
    : light_(light), view_(view), gbuffer_(gbuffer), beams_(light.beams()) {
  // A lid that is no mesh stands for a face, which hides the lamps behind it.
  if (!gbuffer.mesh) std::erase_if(beams_, [](const Beam& beam) { return !beam.is_in_front(); });
}

bool Lamps::shadow(const Beam& beam, const LightBatch& aimed, const Run& run, float* gain) const {
  if (gbuffer_.slack_radians) return true;  // a limit on what a pixel could show
  if (!HWY_DYNAMIC_DISPATCH(cut_at_horizon)(run.smooth, aimed, run.count, gain)) return false;
  if (!gbuffer_.mesh || !beam.casts_shadows) return true;
  const bool far = beam.falloff == Beam::Falloff::kNone;
  std::vector<Ray> rays(run.count);
  for (int i = 0; i < run.count; ++i) {
    if (gain[i] == 0) continue;
    Ray& ray = rays[i];
    ray.reach = far ? 1e9F : 1;
    for (int axis = 0; axis < 3; ++axis) {
      ray.origin[axis] = run.position[axis][i] + kShadowBiasMm * run.smooth[axis][i];
      ray.direction[axis] = static_cast<float>(far ? -beam.axis[axis] : beam.position_mm[axis] - ray.origin[axis]);
    }
  }
  gbuffer_.mesh->find_shadows(rays);
  for (int i = 0; i < run.count; ++i) gain[i] = rays[i].found < 0 ? gain[i] : 0;
  return std::any_of(gain, gain + run.count, [](float share) { return share > 0; });
}

void Lamps::gather(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count, const RgbOut& specular,
                   const RgbOut& diffuse) const {
  const Run run = {run_of(gbuffer_.position_mm, first, kOrigin), run_of(gbuffer_.smooth_normal, first, kFacing), count};
  RgbBatch to_view;
  HWY_DYNAMIC_DISPATCH(find_views)(gbuffer_.mesh ? gbuffer_.eye_mm : view_.vector(), run.position, count, to_view);
  const float* slack = gbuffer_.slack_radians ? gbuffer_.slack_radians->at(first.x, first.y) : nullptr;
  if (light_.probe) return light_by_probe(light_, lighting, surface, to_view.in(), slack, count, specular, diffuse);
  for (float* sum : {specular[0], specular[1], specular[2], diffuse[0], diffuse[1], diffuse[2]})
    std::fill_n(sum, count, 0);
  LightBatch aimed(view_);
  Batch gain;
  Angles angles;
  RgbBatch own;
  for (const Beam& beam : beams_) {
    // Without a mesh, every pixel meets a lamp as the first does.
    HWY_DYNAMIC_DISPATCH(aim_beam)(beam, run.position, to_view.in(), gbuffer_.mesh ? count : 1, aimed, gain.data());
    if (!gbuffer_.mesh) HWY_DYNAMIC_DISPATCH(repeat_first)(count, aimed, gain.data());
    if (!shadow(beam, aimed, run, gain.data())) continue;
    find_angles(surface, aimed, count, angles);
    HWY_DYNAMIC_DISPATCH(find_cos_view)(surface, to_view.in(), count, angles.cos_view.data());
    if (slack != nullptr) turn_towards_mirror(slack, count, angles);
    for (int i = 0; beam.roughness_shift != 0 && i < count; ++i)
      angles.roughness[i] = std::clamp(angles.roughness[i] + beam.roughness_shift, kLeastRoughness, 1.F);
    find_specular(lighting, surface, angles, count, own.out());
    HWY_DYNAMIC_DISPATCH(add_light)(own.in(), gain.data(), beam.strength, count, specular);
    if (lighting.diffuse == nullptr) continue;
    lighting.diffuse->find(angles, count, own[0].data());
    HWY_DYNAMIC_DISPATCH(add_light)
    (grey(own[0]), gain.data(), beam.strength, count, diffuse);
  }
}

}  // namespace glint
#endif
