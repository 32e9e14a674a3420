// A filter that works on each channel may join one frame's red to another's green. So for it, brightness is the largest
// channel relative to a reference colour of luminance 1: that bounds the luminance of any such mixture. Any reference
// is safe, and the flakes' own colour is tight.
#include "sim/render/skip/hot_pixels.h"

#include <cmath>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/skip/hot_pixels.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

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

TileBounds find_tile_bounds(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                            std::span<const Overlay> overlays) {
  const Profile& profile = shot.profile;
  const bool by_channel = profile.clamp() != nullptr && profile.clamp()->per_channel;
  const float least = least_cos_view(cycle, splat(LightBatch(shot.scene.view).to_view));
  const float threshold = shot.threshold.luminance / profile.lighting.exposure;
  TileBounds bounds = {.pass_from = threshold * kMargin,
                       .fail_until = threshold / kMargin,
                       .most_diffuse = profile.lighting.diffuse->ceiling(least) / kMargin,
                       .weights = by_channel ? inverse_reference(cycle[0], tile, threshold) : kLuminanceWeights,
                       .by_channel = by_channel};
  // An overlay adds grey, which is as bright as the largest weight makes it, and lets at most all of the light through.
  const float grey = by_channel ? std::ranges::max(bounds.weights) : 1;
  for (const Overlay& overlay : overlays) {
    bounds.pass_from =
        std::min(bounds.pass_from, threshold * kMargin - grey * overlay.shine / profile.lighting.exposure);
    bounds.fail_until = std::max(bounds.fail_until, threshold / kMargin / overlay.through);
  }
  return bounds;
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
    const auto may_pass = RebindMask(Words(), most > splat(bounds.pass_from));
    const auto may_fail = RebindMask(Words(), least_brightness(bounds, least) < splat(bounds.fail_until));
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
    at_peak_.cos_half.fill(1);
  }

  // Queues the pixels of a run that would be hot at their lobes' peak. `first` is the run's place in `hot`.
  void add_run(const SurfaceSpan surface, int count, int first) {
    Batch& roughness = at_peak_.roughness;
    Batch needed;
    Batch peak;
    const Triple view = splat(view_);
    // A lobe with α > 1 peaks at the horizon instead, at α² / π or less. With that set aside, what is needed can be
    // asked of the other lobes, whose sum rises with n·h.
    const Vec widest = splat(std::ranges::max(lighting_.lobes));
    const Vec per_lobe = splat(static_cast<float>(lighting_.lobes.size()) * std::numbers::inv_pi_v<float>);
    for (int i = 0; i < count; i += kLanes) {
      const Vec own = Max(load(surface[kSurfaceRoughness] + i), splat(kLeastRoughness));
      const Vec alpha2 = square(square(own * widest));
      const Vec rest = needed_density(surface, view, i) - IfThenElseZero(alpha2 > splat(1), alpha2 * per_lobe);
      store(own, &roughness[i]);
      store(rest, &needed[i]);
    }
    find_density(at_peak_, count, peak);
    auto place = Iota(Ints(), first);
    const auto end = Set(Ints(), first + count);
    int queued = queued_;
    for (int i = 0; i < count; i += kLanes, place += Set(Ints(), kLanes)) {
      const auto live = And(load(&peak[i]) > load(&needed[i]), RebindMask(Floats(), place < end));
      for (int axis = 0; axis < 3; ++axis) store(Compress(load(surface[axis] + i), live), &normal_[axis][queued]);
      store(Compress(load(&roughness[i]), live), &queue_.roughness[queued]);
      store(Compress(load(&needed[i]), live), &needed_[queued]);
      StoreU(Compress(place, RebindMask(Ints(), live)), Ints(), &places_[queued]);
      queued += static_cast<int>(CountTrue(Floats(), live));
      if (queued > kBatchSize - kLanes) mark(std::exchange(queued, 0));
    }
    queued_ = queued;
  }

  void flush() { mark(std::exchange(queued_, 0)); }

 private:
  void find_density(const Angles& angles, int count, Batch& sum) const {
    glint::sum_lobes(lighting_.distribution, Visibility::kNone, lighting_.lobes, angles, count, sum.data());
  }

  // For each queued pixel, an n·h at and under which it is not hot. Bisects on log₂(1 − n·h), from −24 to 0, and keeps
  // only ends that were seen to be cold.
  void find_cones(int count, Batch& cold) {
    constexpr int kSteps = 8;
    Batch exponent;
    Batch& tried = queue_.cos_half;
    Batch density;
    exponent.fill(0);
    cold.fill(-2);
    float stride = 12;
    for (int step = 0; step < kSteps; ++step, stride /= 2) {
      for (int i = 0; i < count; i += kLanes) {
        // A float's bits are nearly its logarithm, and any rising function would do.
        const auto bits = ConvertTo(Ints(), (load(&exponent[i]) + splat(127 - stride)) * splat(0x1p23F));
        store(splat(1) - BitCast(Floats(), bits), &tried[i]);
      }
      find_density(queue_, count, density);
      for (int i = 0; i < count; i += kLanes) {
        const auto is_cold = load(&density[i]) <= load(&needed_[i]);
        store(load(&exponent[i]) - IfThenElseZero(is_cold, splat(stride)), &exponent[i]);
        store(IfThenElse(is_cold, load(&tried[i]), load(&cold[i])), &cold[i]);
      }
    }
  }

  HWY_NOINLINE void mark(int count) {
    Batch cold;
    find_cones(count, cold);
    std::array<std::array<uint32_t, kBatchSize>, 2> bits;
    const RgbIn normals = normal_.in();
    for (int i = 0; i < count; i += kLanes) {
      const Triple normal = load(normals.data(), i);
      const Vec limit = load(&cold[i]);
      for (size_t word = 0; word < bits.size(); ++word) {
        auto own = Zero(Words());
        for (size_t light = std::min(lights_.size(), 32 * (word + 1)); light-- > 32 * word;) {
          const Incidence& terms = lights_[light];
          const Vec cos_half =
              dot(normal, {splat(terms[kHalfway]), splat(terms[kHalfway + 1]), splat(terms[kHalfway + 2])});
          own = IfThenElse(RebindMask(Words(), cos_half > limit), own + own + Set(Words(), 1), own + own);
        }
        StoreU(own, Words(), &bits[word][i]);
      }
    }
    for (int i = 0; i < count; ++i) hot_[places_[i]] |= uint64_t{bits[1][i]} << 32 | bits[0][i];
  }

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
    const Vec spare =
        NegMulAdd(most_brightness(bounds_, albedo) * dielectric, splat(bounds_.most_diffuse), splat(bounds_.pass_from));
    const Vec per_gain = lighting_.bare() ? splat(1) : cos_view(surface, view, at) * splat(4 / kPi);
    return spare * per_gain / (fresnel * splat(lighting_.lobe_weight()));
  }

  RgbBatch normal_{};
  Angles queue_{};
  Batch needed_{};
  Angles at_peak_{};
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
                     std::span<const Incidence> lights, const Rect& rect, LightSets& hot) {
  HotFinder finder(shot, bounds, lights, {hot.data(), hot.rect().area()});
  for (const GBuffer& gbuffer : cycle) {
    for_each_run(rect, [&](int x, int y, int count) HWY_ATTR {
      finder.add_run(gbuffer.at(x, y), count, static_cast<int>(hot.rect().index(x, y)));
    });
  }
  finder.flush();
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(find_tile_bounds);

TileBounds find_tile_bounds(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                            std::span<const Overlay> overlays) {
  return HWY_DYNAMIC_DISPATCH(find_tile_bounds)(shot, cycle, tile, overlays);
}

GLINTSIM_DISPATCH(mark_hot_pixels,
                  (const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds,
                   std::span<const Incidence> lights, const Rect& rect, LightSets& hot),
                  (shot, cycle, bounds, lights, rect, hot))
GLINTSIM_DISPATCH(grade_pixels,
                  (const TileBounds& bounds, const SurfaceSpan& surface, const RgbIn& specular, int count,
                   uint32_t* grades),
                  (bounds, surface, specular, count, grades))

}  // namespace glint
#endif
