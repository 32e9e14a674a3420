#include "sim/shading/lamps.h"

#include <gtest/gtest.h>

#include "sim/scene/probe.h"
#include "sim/shading/probe_light.h"
#include "tests/scenario.h"

namespace glint {
namespace {

TEST(Rig, OneDirectionalLampIsAPlainLightAndLampsAdd) {
  const auto lit_by = [](const Light& light, const char* metric) {
    return Scenario(swatch(), {.scale = framing(0.1), .lights = {light}}).figure(metric);
  };
  const Lamp oblique = {.axis = {0.5, 0, 0.8660254}};
  EXPECT_NEAR(lit_by(rig_of({oblique}), "mean_luminance"), lit_by({{30, 0}}, "mean_luminance"), 1e-4);
  EXPECT_NEAR(lit_by(rig_of({oblique}), "sparkle_pct"), lit_by({{30, 0}}, "sparkle_pct"), 0.01);
  EXPECT_NEAR(lit_by(rig_of({oblique, {.strength = 2 * kPi}}), "mean_luminance"),
              lit_by({{30, 0}}, "mean_luminance") + 2 * lit_by({}, "mean_luminance"), 2e-3);
}

TEST(Lights, ARoughnessShiftIsARougherSurface) {
  const auto mean = [](float roughness, float shift) {
    return Scenario(swatch({.cover = 0}, {default_pigment().colour, roughness}),
                    {.lights = {{.from = {10, 0}, .roughness_shift = shift}}})
        .figure("mean_luminance");
  };
  EXPECT_NEAR(mean(0.5F, -0.2F), mean(0.3F, 0), 1e-5);
}

constexpr Size kSky = {128, 64};

// Towards a texel's centre, in world axes.
std::array<double, 3> direction_of(int x, int y) {
  const double down = kPi * (y + 0.5) / kSky.height;
  const double around = 2 * kPi * ((x + 0.5) / kSky.width - 0.5);
  return {std::sin(around) * std::sin(down), -std::cos(down), -std::cos(around) * std::sin(down)};
}

TEST(Probe, MatchesBruteForceAndKeepsAUniformSky) {
  Plane sky(Rect::of(kSky), 0.3F);
  sky.fill({0, 0, kSky.width, 20}, 1);
  sky.fill({100, 24, 106, 28}, 200);
  const PlanePtr lamp = share(std::move(sky));
  const Probe probe(std::array{lamp, share(Plane(Rect::of(kSky), 2)), lamp});
  for (const float roughness : {0.26F, 0.44F, 0.5F, 1.F}) {
    for (const Point texel : {Point{103, 26}, {98, 30}, {10, 10}, {64, 50}, {0, 32}}) {
      const auto [a, b, c] = direction_of(texel.x, texel.y);
      double light = 0;
      double weight = 0;
      for (int i = 0; i < kSky.width * kSky.height; ++i) {
        const auto [x, y, z] = direction_of(i % kSky.width, i / kSky.width);
        const double cosine = a * x + b * y + c * z;
        const double lobe =
            std::max(0.0, cosine) / std::pow((1 + cosine) / 2 * (std::pow(roughness, 4) - 1) + 1, 2) * std::hypot(x, z);
        light += lobe * (*lamp)(i % kSky.width, i / kSky.width);
        weight += lobe;
      }
      const Rgb found =
          probe.radiance({static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)}, roughness);
      EXPECT_NEAR(found[0] / (light / weight), 1, 0.08) << roughness << ' ' << texel.x;
      EXPECT_NEAR(found[1], 2, 1e-3);
    }
  }
}

TEST(Probe, ASmoothLobeReflectsFresnelsShare) {
  EXPECT_NEAR(lobe_albedo(1, 0.05F)[0], 1, 1e-3);
  EXPECT_NEAR(lobe_albedo(0.25F, 0.05F)[1], std::pow(0.75, 5), 2e-3);
  EXPECT_NEAR(lobe_albedo(1, 1)[0], 1 - std::numbers::ln2, 5e-3);  // ∫ 2 n·l / (1 + n·l) / 2 over n·l
}

}  // namespace
}  // namespace glint
