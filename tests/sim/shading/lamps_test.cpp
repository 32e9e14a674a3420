#include "sim/shading/lamps.h"

#include <gtest/gtest.h>

#include "sim/core/names.h"
#include "sim/scene/probe.h"
#include "sim/shading/probe_light.h"
#include "tests/scenario.h"

namespace glint {
namespace {

TEST(Rig, TheCreatorsHasItsPublishedValuesAtTheLid) {
  struct Published {
    const char* name;
    Vec3 to_light;
    double irradiance;
  };
  const Scenario scenario(small_material(), "framings: 0.3, lights: creator");
  const Rig& rig = *scenario.shot().scene.lights[0].rig;
  for (const auto& [name, to_light, irradiance] : {Published{"Main_Face", {-0.416, -0.633, -0.653}, 7.141},
                                                   {"Main_Eyes", {-0.379, 0.036, -0.925}, 0.636},
                                                   {"Main_Top", {-0.536, 0.666, -0.519}, 1.402},
                                                   {"Main_Body", {-0.371, -0.372, -0.851}, 0.512},
                                                   {"Fill_Upper", {0.216, -0.847, -0.485}, 3.388},
                                                   {"Fill_Left", {0.650, 0.454, -0.610}, 0.388},
                                                   {"Highlight_Right", {-0.956, 0.168, -0.241}, 0.847},
                                                   {"Highlight_Body", {-0.735, -0.613, -0.290}, 0.440},
                                                   {"Rim_Right", {-0.685, -0.043, 0.727}, 4.061},
                                                   {"Rim_Top", {0.019, 0.866, 0.500}, 1.608},
                                                   {"Rim_Left_Head", {0.416, -0.457, 0.786}, 2.113}}) {
    const Beam beam = rig.beams(0)[&find_named(rig.lamps, name, "lamp") - rig.lamps.data()];
    EXPECT_NEAR(std::ranges::max(strength_at_lid(beam)) * kPi / rig.exposure, irradiance, 0.002) << name;
    const auto [x, y, z] = beam.position_mm;
    for (int axis = 0; axis < 3; ++axis)
      EXPECT_NEAR(-beam.position_mm[axis] / std::hypot(x, y, z), to_light[axis], 0.001) << name;
  }
}

TEST(Rig, OneDirectionalLampIsAPlainLightAndLampsAdd) {
  const auto lit_by = [](std::string_view lights, const char* metric) {
    return Scenario(small_material(), fmt::format("framings: 0.1, lights: {}", lights)).figure(metric);
  };
  constexpr const char* kLamp = "{turns: 1, lamps: [{axis: [0.5, 0, 0.8660254]}]}";
  EXPECT_NEAR(lit_by(kLamp, "mean_luminance"), lit_by("[[30, 0]]", "mean_luminance"), 1e-4);
  EXPECT_NEAR(lit_by(kLamp, "sparkle_pct"), lit_by("[[30, 0]]", "sparkle_pct"), 0.01);
  EXPECT_NEAR(lit_by("{turns: 1, lamps: [{axis: [0.5, 0, 0.8660254]}, {axis: [0, 0, 1], irradiance: 6.2831853}]}",
                     "mean_luminance"),
              lit_by("[[30, 0]]", "mean_luminance") + 2 * lit_by("[[0, 0]]", "mean_luminance"), 2e-3);
}

TEST(Rig, PlainPigmentMeasuresZeroAndBrightnessChangesLittle) {
  for (const char* lid : {"flat", "sphere"})
    EXPECT_EQ(Scenario(small_material("cover: 0"), fmt::format("framings: 0.2, lights: creator, lid: {}", lid))
                  .figure("sparkle_pct"),
              0);
  const Scenario scenario(small_material("cover: 0.5"),
                          "framings: 0.1, lights: creator, profiles: [engine, {exposure: 4}]");
  ASSERT_GT(scenario.figure("sparkle_pct", 0), 0.05);
  EXPECT_NEAR(scenario.figure("sparkle_pct", 1) / scenario.figure("sparkle_pct", 0), 1, 0.1);
}

TEST(Lights, ARoughnessShiftIsARougherSurface) {
  const auto mean = [](const char* pigment, const char* shift) {
    return Scenario(small_material("cover: 0", fmt::format("covers: window, roughness: {}", pigment)),
                    fmt::format("levels: 0, lights: {{rings: [10], per_ring: 1, roughness_shift: {}}}", shift))
        .figure("mean_luminance");
  };
  EXPECT_NEAR(mean("0.5", "-0.2"), mean("0.3", "0"), 1e-5);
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
