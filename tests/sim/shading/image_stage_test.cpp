#include <gtest/gtest.h>

#include <cmath>

#include "sim/core/names.h"
#include "tests/scenario.h"

namespace glint {
namespace {

Image apply(std::string_view name, const std::vector<float>& settings, const ColourSpace& space,
            float (*value)(int, int)) {
  Image image(Rect{-3, -3, 4, 4}, 3, space);
  for (Plane& plane : image.channels) {
    for_each_run(plane.rect(), [&](int x, int y, int count) {
      for (int i = 0; i < count; ++i) plane(x + i, y) = value(x + i, y);
    });
  }
  const GBuffer gbuffer;
  const Profile profile = engine();
  const LightPass pass(profile.lighting, {}, gbuffer, {}, {});
  return find_named(image_stages(), name, "stage").apply({settings, &pass, 100}, std::move(image));
}

TEST(AntiFirefly, RemovesALonePixelAndKeepsAPair) {
  const Image lone =
      apply("anti_firefly", {}, linear_space(), [](int x, int y) { return x == 0 && y == 0 ? 50.F : 0.2F; });
  EXPECT_NEAR(lone.channels[1](0, 0), 0.2, 1e-6);
  const Image pair =
      apply("anti_firefly", {}, linear_space(), [](int x, int y) { return x == y && x >= 0 && x < 2 ? 50.F : 0.2F; });
  EXPECT_EQ(pair.channels[1](0, 0), 50);
}

TEST(Rcas, LeavesAFlatImageFlat) {
  EXPECT_NEAR(apply("rcas", {0.2F}, pq_space(), [](int, int) { return 0.4F; }).channels[0](0, 0), 0.4, 1e-6);
  EXPECT_EQ(apply("rcas", {0.2F}, pq_space(), [](int, int) { return 0.F; }).channels[0](0, 0), 0);
  EXPECT_EQ(apply("rcas", {0.2F}, pq_space(), [](int, int) { return 1.3F; }).channels[0](0, 0), 1);
}

TEST(Rcas, SteepensAnEdgeByTheStatedAmount) {
  const Image edge = apply("rcas", {0.2F}, pq_space(), [](int x, int) { return x < 0 ? 0.3F : 0.6F; });
  const double weight = std::exp2(-0.2) * std::max(-0.3 / (4 * 0.6), (1 - 0.6) / (4 * 0.3 - 4));
  EXPECT_NEAR(edge.channels[0](0, 0), (0.6 + weight * (3 * 0.6 + 0.3)) / (1 + 4 * weight), 1e-6);
  EXPECT_NEAR(edge.channels[0](-1, 0), (0.3 + weight * (3 * 0.3 + 0.6)) / (1 + 4 * weight), 1e-6);
}

TEST(Coat, AddsItsLobeAndDimsTheBase) {
  const double peak = 0.04 / (4 * std::pow(0.3, 4));  // F · D · V · π, with n = l = v
  EXPECT_NEAR(apply("coat", {1, 0.3F, 0.04F}, linear_space(), [](int, int) { return 2.F; }).channels[2](0, 0),
              2 * 0.96 + peak, 1e-5);
}

TEST(Coat, OfZeroStrengthGivesTheBaseAlone) {
  const auto under = [](const std::vector<ChosenStage>& stages) {
    const Profile profile = changed(coated(), [&](Profile& own) { own.image_stages = stages; });
    return Scenario(swatch(), {.profile = profile, .scale = framing(0.1), .lid = {Lid::Form::kSphere}})
        .figures({"sparkle_pct", "mean_luminance"});
  };
  const Figures bare = under({});
  EXPECT_GT(bare.at("sparkle_pct"), 0.1);
  EXPECT_EQ(under({image_stage("coat", {0})}), bare);
}

TEST(Coat, ItsOwnHighlightIsNoSparkle) {
  const Scenario scenario(swatch({.cover = 0}),
                          {.profile = coated(), .scale = framing(0.1), .lid = {Lid::Form::kSphere, 5}});
  EXPECT_EQ(scenario.figure("sparkle_pct"), 0);
  const Scenario overhead(swatch(), {.profile = coated(), .lights = {Light()}});
  EXPECT_GT(overhead.figure("mean_luminance"), 100);
  EXPECT_EQ(overhead.figure("sparkle_pct"), 0);
}

}  // namespace
}  // namespace glint
