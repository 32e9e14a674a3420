#include "sim/render/threshold/threshold.h"

#include <cmath>

#include "sim/scene/probe.h"
#include "sim/shading/decal.h"
#include "sim/shading/lamps.h"
#include "sim/shading/probe_light.h"
#include "sim/texture/median.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

constexpr float kTimesPeak = 20;
constexpr float kLeastRootCoverage = 0.02F;  // above the noise of 8-bit and compressed alpha
constexpr float kLeastNormalWeight = 0.01F;

bool covers(float alpha, float slope) { return (alpha - 0.5F) * slope + 0.5F > kLeastRootCoverage; }

float nearest(const MipChain& chain, const Vec2& texture) {
  if (chain.is_constant()) return chain.constant;
  return (*chain.levels[0])(static_cast<int>(texture[0] * chain.size.width),
                            static_cast<int>(texture[1] * chain.size.height));
}

}  // namespace

Threshold find_threshold(const Finish& pigment, const Decal& decal, const Lighting& lighting, const Light& light) {
  Finish drawn = {{},
                  saturate(pigment.roughness * decal.roughness_scale + decal.roughness_bias),
                  saturate(pigment.metalness * decal.metalness_scale + decal.metalness_bias)};
  std::array<Batch, kSurfaceChannelCount> pixel{};
  pixel[kSurfaceZ][0] = 1;
  pixel[kSurfaceRoughness][0] = drawn.roughness;
  pixel[kSurfaceMetalness][0] = drawn.metalness;
  for (int c = 0; c < 3; ++c) pixel[kAlbedo + c][0] = drawn.colour[c] = pigment.colour[c] * decal.tint[c];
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
  Rgb all = light.probe ? light.probe->brightest(1) : Rgb{};
  Rgb brightest{};
  for (const Beam& beam : light.probe ? std::vector<Beam>() : light.beams()) {
    const Rgb own = strength_at_lid(beam);
    std::ranges::transform(all, own, all.begin(), std::plus());
    if (luminance(own) > luminance(brightest)) brightest = own;
  }
  RgbBatch lit{};
  for (int c = 0; c < 3; ++c) {
    lit[c][0] = all[c] * (light.probe ? 1 : diffuse[0]);
    specular[c][0] =
        light.probe ? brightest_reflection(*light.probe, lighting, drawn)[c] : specular[c][0] * brightest[c];
  }
  add_diffuse(lighting, surface, specular.in(), lit.in(), 1, radiance.out());
  const auto first = [](const RgbBatch& batch) { return luminance({batch[0][0], batch[1][0], batch[2][0]}); };
  return {first(radiance) + (kTimesPeak - 1) * lighting.exposure * first(specular), drawn};
}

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
    shape.image = share(map_planes(
        bounds, [&](float value) { return covers(value, slope) ? 1.F : 0.F; }, *top));
  }
  return shape;
}

}  // namespace glint
