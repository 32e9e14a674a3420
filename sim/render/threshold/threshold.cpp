#include "sim/render/threshold/threshold.h"

#include <cmath>

#include "sim/scene/probe.h"
#include "sim/scene/vector.h"
#include "sim/shading/decal.h"
#include "sim/shading/lamps.h"
#include "sim/shading/probe_light.h"
#include "sim/texture/median.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr float kTimesPeak = 20;
constexpr double kRisenDeg = 20;
constexpr float kMattRoughness = 0.5F;
constexpr float kLeastRootCoverage = 0.02F;  // above the noise of 8-bit and compressed alpha
constexpr float kLeastNormalWeight = 0.01F;

bool covers(float alpha, float slope) { return (alpha - 0.5F) * slope + 0.5F > kLeastRootCoverage; }

float nearest(const MipChain& chain, const Vec2& texture) {
  if (chain.is_constant()) return chain.constant;
  return (*chain.levels[0])(static_cast<int>(texture[0] * chain.size.width),
                            static_cast<int>(texture[1] * chain.size.height));
}

// The light of all of some beams, and of those that come from their brightest direction.
std::pair<Rgb, Rgb> sum_beams(std::span<const Beam> beams) {
  // Lamps this close together light the same flakes, as a flake's highlight is about as wide.
  const double least_cos = std::cos(radians(10));
  // A lamp comes in by degrees as it rises, so that one at the horizon counts no more than one behind it.
  const auto weight_of = [](const Beam& beam) {
    const double height = as_eigen(beam.source()).normalized().z();
    return luminance(strength_at_lid(beam)) > 0 ? saturate(static_cast<float>(height / std::sin(radians(kRisenDeg))))
                                                : 0;
  };
  // The highest counts in full, so that a rig of low lamps has a threshold too.
  float most_weight = 0;
  for (const Beam& beam : beams) most_weight = std::max(most_weight, weight_of(beam));
  std::vector<std::pair<Vector3d, Rgb>> arriving;
  arriving.reserve(beams.size());
  for (const Beam& beam : beams) {
    Rgb strength = strength_at_lid(beam);
    for (float& channel : strength) channel *= most_weight > 0 ? weight_of(beam) / most_weight : 1;
    arriving.emplace_back(as_eigen(beam.source()).normalized(), strength);
  }
  Rgb all{};
  Rgb brightest{};
  for (const auto& [from, own] : arriving) {
    std::ranges::transform(all, own, all.begin(), std::plus());
    Rgb together{};
    for (const auto& [other_from, other] : arriving) {
      const float nearness = saturate(static_cast<float>((from.dot(other_from) - least_cos) / (1 - least_cos)));
      for (int c = 0; c < 3; ++c) together[c] += nearness * other[c];
    }
    if (luminance(together) > luminance(brightest)) brightest = together;
  }
  return {all, brightest};
}

// Its diffuse light, and so many times its specular light.
float head_on_luminance(const Finish& drawn, const Lighting& lighting, const Light& light, float times_peak) {
  std::array<Batch, kSurfaceChannelCount> pixel{};
  pixel[kSurfaceZ][0] = 1;
  pixel[kSurfaceRoughness][0] = drawn.roughness;
  pixel[kSurfaceMetalness][0] = drawn.metalness;
  for (int c = 0; c < 3; ++c) pixel[kAlbedo + c][0] = drawn.colour[c];
  SurfaceSpan surface;
  for (size_t channel = 0; channel < surface.size(); ++channel) surface[channel] = pixel[channel].data();
  LightBatch overhead({});
  overhead.fill(incidence({}, {}));
  Angles angles;
  RgbBatch specular;
  RgbBatch radiance;
  Batch diffuse{};
  find_angles(surface, overhead, 1, angles);
  find_specular(lighting, surface, angles, 1, specular.out());
  lighting.diffuse->find(angles, 1, diffuse.data());
  const auto [all, brightest] = light.probe ? std::pair(light.probe->brightest(1), Rgb{}) : sum_beams(light.beams());
  RgbBatch lit{};
  for (int c = 0; c < 3; ++c) {
    lit[c][0] = all[c] * (light.probe ? 1 : diffuse[0]);
    specular[c][0] =
        light.probe ? brightest_reflection(*light.probe, lighting, drawn)[c] : specular[c][0] * brightest[c];
  }
  add_diffuse(lighting, surface, specular.in(), lit.in(), 1, radiance.out());
  const auto first = [](const RgbBatch& batch) { return luminance({batch[0][0], batch[1][0], batch[2][0]}); };
  return first(radiance) + (times_peak - 1) * lighting.exposure * first(specular);
}

}  // namespace

float Threshold::under(const Lighting& lighting, const Light& light) const {
  return by_turn ? head_on_luminance(pigment, lighting, light, kTimesPeak) : luminance;
}

Threshold find_threshold(const Finish& pigment, const Decal& decal, const Lighting& lighting,
                         std::span<const Light> lights) {
  Finish drawn = {{},
                  saturate(pigment.roughness * decal.roughness_scale + decal.roughness_bias),
                  saturate(pigment.metalness * decal.metalness_scale + decal.metalness_bias)};
  std::ranges::transform(pigment.colour, decal.tint, drawn.colour.begin(), std::multiplies());
  const Light light = lights.empty() ? Light() : lights[lights.size() / 2];
  return {head_on_luminance(drawn, lighting, light, kTimesPeak), drawn, light.rig != nullptr};
}

float peak_luminance(const Finish& drawn, const Lighting& lighting, const Light& light) {
  return head_on_luminance(drawn, lighting, light, 1);
}

Finish matt(const Finish& pigment) { return {pigment.colour, std::max(pigment.roughness, kMattRoughness), 0}; }

std::optional<Finish> estimate_pigment(const Material& material) {
  const Decal& decal = material.decal;
  const Size size = material.size;
  const int step = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / (1 << 20))));
  const float slope = contrast_slope(decal);
  std::array<Buffer<float>, kChannelCount> plain;
  size_t covered = 0;
  for (int y = 0; y < size.height; y += step) {
    for (int x = 0; x < size.width; x += step) {
      const Vec2 at = {(x + 0.5) / size.width, (y + 0.5) / size.height};
      const auto value = [&](int channel) { return nearest(material.maps[channel], at); };
      if (!covers(value(kAlpha), slope)) continue;
      ++covered;
      const float fade = decal.reorients_normal ? fade_weight(value(kNormalX), value(kNormalY)) : 1;
      if (decal.normal_alpha * value(decal.uses_mask ? kMask : kAlpha) * fade >= kLeastNormalWeight) continue;
      for (const int channel : {kRoughness, kRed, kGreen, kBlue}) plain[channel].push_back(value(channel));
    }
  }
  if (covered == 0 || 4 * plain[kRed].size() < covered) return std::nullopt;
  std::array<float, kChannelCount> medians{};
  parallel_for(kChannelCount, [&](size_t channel) { medians[channel] = saturate(median(std::move(plain[channel]))); });
  return Finish{{medians[kRed], medians[kGreen], medians[kBlue]}, medians[kRoughness], 0};
}

std::optional<Shape> covered_shape(const Material& material) {
  const MipChain& alpha = material.maps[kAlpha];
  const float slope = contrast_slope(material.decal);
  const Size size = alpha.is_constant() ? Size{1, 1} : alpha.size;
  const PlanePtr top = plane_of(alpha, size, Rect::of(size));
  Rect bounds;
  size_t count = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (!covers((*top)(x, y), slope)) continue;
      bounds = bounds | Rect{x, y, x + 1, y + 1};
      ++count;
    }
  }
  if (count == 0) return std::nullopt;
  const auto uv_of = [&](double x, double y) { return material.window.uv.lerp({x / size.width, y / size.height}); };
  Shape shape{{uv_of(bounds.x0, bounds.y0), uv_of(bounds.x1, bounds.y1)}};
  if (count < bounds.area()) {
    shape.image = share(map_planes(bounds, [&](float value) { return covers(value, slope) ? 1.F : 0.F; }, *top));
  }
  return shape;
}

}  // namespace glint
