#include <gtest/gtest.h>

#include "experiments/harness/config/request.h"
#include "experiments/harness/model/digest.h"
#include "sim/shading/lamps.h"
#include "tests/scenario.h"

namespace glint {
namespace {

Setup setup_of(const std::string& settings) {
  return *read_request({fmt::format("{{material: lid, {}}}", settings)}).configuration(0, 0, {}).setups[0];
}

TEST(Profiles, AreThoseThatTheSimulatorsTestsUse) {
  const auto digest = [](Profile profile) {
    profile.name.clear();
    return Digester()(FitSettings{std::move(profile)});
  };
  const Profile unbiased = changed(fsr2(), [](Profile& own) { own.filtering.lod_bias = 0; });
  std::set<Digest> all;
  for (const auto& [name, profile] : {std::pair("engine", engine()),
                                      {"published", published()},
                                      {"forecast", forecast()},
                                      {"blinn", blinn()},
                                      {"coated", coated()},
                                      {"minmax", minmax()},
                                      {"fsr2", fsr2()},
                                      {"{base: fsr2, upscale: 2}", fsr2(2)},
                                      {"{base: fsr2, lod_bias: 0}", unbiased}}) {
    EXPECT_EQ(digest(setup_of(fmt::format("profiles: {}", name)).profile), digest(profile)) << name;
    EXPECT_TRUE(all.insert(digest(profile)).second) << name;
  }
}

TEST(Rig, TheCreatorsHasItsPublishedValuesAtTheLid) {
  struct Published {
    const char* name;
    Vec3 to_light;
    double irradiance;
  };
  const Rig rig = *setup_of("lights: creator").scene.lights[0].rig;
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

TEST(Rig, UnderTheCreatorsPlainPigmentMeasuresZeroAndBrightnessChangesLittle) {
  const std::vector<Light> lights = setup_of("lights: creator").scene.lights;
  for (const Lid::Form form : {Lid::Form::kFlat, Lid::Form::kSphere})
    EXPECT_EQ(
        Scenario(swatch({.cover = 0}), {.scale = framing(0.2), .lights = lights, .lid = {form}}).figure("sparkle_pct"),
        0);
  const auto at_exposure = [&](float exposure) {
    const Profile profile = changed(engine(), [&](Profile& own) { own.lighting.exposure = exposure; });
    return Scenario(swatch({.cover = 0.5}), {"nested", profile, framing(0.1), lights}).figure("sparkle_pct");
  };
  ASSERT_GT(at_exposure(1), 0.05);
  EXPECT_NEAR(at_exposure(4) / at_exposure(1), 1, 0.1);
}

}  // namespace
}  // namespace glint
