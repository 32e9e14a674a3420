// A filter that works on each channel may join one frame's red to another's green. So for it, brightness is the largest
// channel relative to a reference colour of luminance 1: that bounds the luminance of any such mixture. Any reference
// is safe, and the flakes' own colour is tight.
#include "sim/render/skip/hot_pixels.h"

#include <cmath>

#include "sim/shading/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/skip/hot_pixels.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr float kMargin = 0.995F;  // far more than rounding, here or in the filter's codes

HWY_INLINE Vec cos_view(const SurfaceSpan& surface, const Triple& view, int at) {
  return clamp(dot(load(surface.data(), at), view), splat(kLeastCosView), splat(1));
}

HWY_INLINE Triple splat(const std::array<float, 3>& value) {
  return {splat(value[0]), splat(value[1]), splat(value[2])};
}

float least_cos_view(std::span<const GBuffer> cycle, const Triple& view) {
  Vec least = splat(1);
  for (const GBuffer& gbuffer : cycle) {
    const Rect rect = gbuffer.rect();
    for (int y = rect.y0; y < rect.y1; ++y) {
      const SurfaceSpan surface = gbuffer.at(rect.x0, y);
      for (int i = 0; i < rect.width(); i += kLanes) {
        least = IfThenElse(FirstN(Floats(), rect.width() - i), Min(least, cos_view(surface, view, i)), least);
      }
    }
  }
  return GetLane(MinOfLanes(Floats(), least));
}

// One over the reference colour: the most reflectance of each channel in a sample of rows.
Rgb inverse_reference(const GBuffer& gbuffer, const Rect& rect, float threshold) {
  constexpr int kRowStep = 8;
  const float diffuse_weight = std::min(1.F, 1 / threshold);
  Rgb most{};
  for (int c = 0; c < 3; ++c) {
    Vec peak = splat(kDielectricF0);
    for (int y = rect.y0; y < rect.y1; y += kRowStep) {
      const SurfaceSpan surface = gbuffer.at(rect.x0, y);
      for (int i = 0; i < rect.width(); i += kLanes) {
        const Vec part = lerp(splat(diffuse_weight), splat(1), load(surface[kSurfaceMetalness] + i));
        peak = Max(peak, IfThenElseZero(FirstN(Floats(), rect.width() - i), load(surface[kAlbedo + c] + i) * part));
      }
    }
    most[c] = GetLane(MaxOfLanes(Floats(), peak));
  }
  return {luminance(most) / most[0], luminance(most) / most[1], luminance(most) / most[2]};
}

TileBounds find_tile_bounds(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile) {
  const Profile& profile = shot.profile;
  const bool by_channel = profile.temporal && profile.temporal->per_channel;
  const float least = least_cos_view(cycle, splat(LightBatch(shot.scene.view).to_view));
  const float threshold = shot.threshold.luminance / profile.lighting.exposure;
  return {threshold, profile.lighting.diffuse->ceiling(least) / kMargin,
          by_channel ? inverse_reference(cycle[0], tile, threshold) : kLuminanceWeights, by_channel};
}

HWY_INLINE Vec most_brightness(const TileBounds& bounds, const Triple& colour) {
  const Triple weights = splat(bounds.weights);
  return bounds.by_channel ? Max(colour.x * weights.x, Max(colour.y * weights.y, colour.z * weights.z))
                           : dot(colour, weights);
}

HWY_INLINE Vec least_brightness(const TileBounds& bounds, const Triple& colour) {
  const Triple weights = splat(bounds.weights);
  return bounds.by_channel ? Min(colour.x * weights.x, Min(colour.y * weights.y, colour.z * weights.z))
                           : dot(colour, weights);
}

// With the specular light known, only diffuse light is open: it lies between none and `most_diffuse`.
void grade_pixels(const TileBounds& bounds, const SurfaceSpan& surface, const RgbIn& specular, int count,
                  uint32_t* grades) {
  for (int i = 0; i < count; i += kLanes) {
    const Triple least = load(specular.data(), i);
    const Triple diffuse = scaled(load(surface.data() + kAlbedo, i),
                                  (splat(1) - load(surface[kSurfaceMetalness] + i)) * splat(bounds.most_diffuse));
    const Vec most = most_brightness(bounds, {least.x + diffuse.x, least.y + diffuse.y, least.z + diffuse.z});
    const auto may_pass = RebindMask(Words(), most > splat(bounds.threshold * kMargin));
    const auto may_fail = RebindMask(Words(), least_brightness(bounds, least) < splat(bounds.threshold / kMargin));
    StoreU(Or3(LoadU(Words(), grades + i), IfThenElseZero(may_pass, Set(Words(), kMayPass)),
               IfThenElseZero(may_fail, Set(Words(), kMayFail))),
           Words(), grades + i);
  }
}

class HotFinder {
 public:
  HotFinder(const Shot& shot, const TileBounds& bounds, std::span<const Incidence> lights, std::span<uint64_t> hot)
      : lighting_(shot.profile.lighting),
        lights_(lights),
        hot_(hot),
        view_(LightBatch(shot.scene.view).to_view),
        bounds_(bounds) {
    for (const Incidence& light : lights) grazing_ = std::max(grazing_, std::pow(1 - light[kCosViewHalf], 5.F));
    if (lighting_.bare()) grazing_ = 0;
    ones_.fill(1);
  }

  // Queues the pixels of a run that would be hot at their lobes' peak. `first` is the run's place in `hot`.
  void add_run(const SurfaceSpan surface, int count, int first) {
    Batch roughness;
    Batch peak;
    for (int i = 0; i < count; i += kLanes) {
      store(Max(load(surface[kSurfaceRoughness] + i), splat(kLeastRoughness)), &roughness[i]);
      store(splat(0), &peak[i]);
    }
    for (const float scale : lighting_.lobes) {
      lighting_.distribution->add(scale, roughness.data(), ones_.data(), ones_.data(), count, peak.data());
    }
    // A lobe with α > 1 peaks at the horizon instead, at α² / π or less.
    const Vec widest = splat(std::ranges::max(lighting_.lobes));
    const Vec per_lobe = splat(static_cast<float>(lighting_.lobes.size()) * std::numbers::inv_pi_v<float>);
    const Triple view = splat(view_);
    for (int i = 0; i < count; i += kLanes) {
      const Vec needed = needed_density(surface, view, i);
      const Vec most = MulAdd(square(square(load(&roughness[i]) * widest)), per_lobe, load(&peak[i]));
      const auto live = And(most > needed, FirstN(Floats(), count - i));
      if (AllFalse(Floats(), live)) continue;
      for (int axis = 0; axis < 3; ++axis) store(Compress(load(surface[axis] + i), live), &normal_[axis][queued_]);
      store(Compress(load(&roughness[i]), live), &roughness_[queued_]);
      store(Compress(needed, live), &needed_[queued_]);
      StoreU(Compress(Iota(Ints(), first + i), RebindMask(Ints(), live)), Ints(), &places_[queued_]);
      queued_ += static_cast<int>(CountTrue(Floats(), live));
      if (queued_ > kBatchSize - kLanes) flush();
    }
  }

  void flush() {
    const int count = std::exchange(queued_, 0);
    std::array<std::array<uint32_t, kBatchSize>, 2> bits{};
    const RgbIn normal = normal_.in();
    Batch cos_half;
    Batch density;
    for (size_t light = 0; light < lights_.size(); ++light) {
      const Incidence& terms = lights_[light];
      const Triple halfway = {splat(terms[kHalfway]), splat(terms[kHalfway + 1]), splat(terms[kHalfway + 2])};
      for (int i = 0; i < count; i += kLanes) {
        store(saturate(dot(load(normal.data(), i), halfway)), &cos_half[i]);
        store(Neg(load(&needed_[i])), &density[i]);
      }
      for (const float scale : lighting_.lobes) {
        lighting_.distribution->add(scale, roughness_.data(), cos_half.data(), ones_.data(), count, density.data());
      }
      glint::flag_above(density.data(), 0, 1U << (light % 32), count, bits[light / 32].data());
    }
    for (int i = 0; i < count; ++i) hot_[places_[i]] |= uint64_t{bits[1][i]} << 32 | bits[0][i];
  }

 private:
  // The ΣD under which a pixel cannot be hot. Its light is at most
  //   albedo (1 − metalness) · most_diffuse + F · ΣD · π / (4 n·v),
  // because V · (n·l) ≤ 1 / (4 n·v) for every visibility, the cap of 100 only lowers it, and Schlick's F rises with the
  // grazing term, of which `grazing_` is the most under any light. This solves that for ΣD at the threshold.
  HWY_INLINE Vec needed_density(const SurfaceSpan& surface, const Triple& view, int at) const {
    const Vec metalness = load(surface[kSurfaceMetalness] + at);
    const Triple albedo = load(surface.data() + kAlbedo, at);
    const Vec dielectric = splat(1) - metalness;
    const Vec white = MulAdd(dielectric, splat(kDielectricF0 * (1 - grazing_)), splat(grazing_ + 1e-6F));
    const Vec tint = metalness * splat(1 - grazing_);
    const Vec fresnel = most_brightness(
        bounds_, {MulAdd(albedo.x, tint, white), MulAdd(albedo.y, tint, white), MulAdd(albedo.z, tint, white)});
    const Vec spare = NegMulAdd(most_brightness(bounds_, albedo) * dielectric, splat(bounds_.most_diffuse),
                                splat(bounds_.threshold * kMargin));
    const Vec per_gain = lighting_.bare() ? splat(1) : cos_view(surface, view, at) * splat(4 / kPi);
    return spare * per_gain / (fresnel * splat(lighting_.lobe_weight()));
  }

  RgbBatch normal_{};
  Batch roughness_{};
  Batch needed_{};
  Batch ones_{};
  std::array<int32_t, kBatchSize> places_{};
  const Lighting& lighting_;
  std::span<const Incidence> lights_;
  std::span<uint64_t> hot_;
  std::array<float, 3> view_;
  TileBounds bounds_;

  float grazing_ = 0;
  int queued_ = 0;
};

void mark_hot_pixels(const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds,
                     std::span<const Incidence> lights, LightSets& hot) {
  const Rect rect = hot.rect();
  HotFinder finder(shot, bounds, lights, {hot.data(), rect.area()});
  for (const GBuffer& gbuffer : cycle) {
    for_each_run(rect, [&](int x, int y, int count)
                           HWY_ATTR { finder.add_run(gbuffer.at(x, y), count, static_cast<int>(rect.index(x, y))); });
  }
  finder.flush();
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(find_tile_bounds);

TileBounds find_tile_bounds(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile) {
  return HWY_DYNAMIC_DISPATCH(find_tile_bounds)(shot, cycle, tile);
}

GLINTSIM_DISPATCH(mark_hot_pixels,
                  (const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds,
                   std::span<const Incidence> lights, LightSets& hot),
                  (shot, cycle, bounds, lights, hot))
GLINTSIM_DISPATCH(grade_pixels,
                  (const TileBounds& bounds, const SurfaceSpan& surface, const RgbIn& specular, int count,
                   uint32_t* grades),
                  (bounds, surface, specular, count, grades))

}  // namespace glint
#endif
