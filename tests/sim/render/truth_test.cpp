#include <gtest/gtest.h>

#include "tests/scenario.h"

namespace glint {
namespace {

TEST(Truth, APixelIsTheMeanOfItsTexels) {
  const auto picture = [&](int level, const Rect& rect) {
    const Scenario scenario(swatch(), {"truth", engine(), {level}, {{{20, 40}}}});
    const Renderer renderer(scenario.shot());
    return renderer.still(rect)->picture(renderer.scene().lights[0]);
  };
  const Image fine = picture(0, {100, 40, 140, 80});
  const Image coarse = picture(2, {25, 10, 35, 20});
  for (int pixel = 0; pixel < 100; ++pixel) {
    const Point at = {25 + pixel % 10, 10 + pixel / 10};
    double sum = 0;
    for (int i = 0; i < 16; ++i) sum += fine.channels[0](4 * at.x + i % 4, 4 * at.y + i / 4);
    ASSERT_NEAR(coarse.channels[0](at.x, at.y) / (sum / 16), 1, 1e-5);
  }
}

TEST(Truth, HasNoErrorAgainstItselfAndKeepsItsBrightnessAtAnyFraming) {
  const Scenario scenario(swatch({.cover = 0.4}), {"truth", engine(), framing(0.07), rings({20}, 6)});
  const Scenario far(swatch({.cover = 0.4}), {"truth", engine(), framing(0.2), rings({20}, 6)});
  EXPECT_DOUBLE_EQ(scenario.figure("sparkle_kept_pct"), 100);
  for (const char* metric : {"grain_error_pct", "colour_error", "pixel_error"}) EXPECT_EQ(scenario.figure(metric), 0);
  EXPECT_NEAR(far.figure("mean_luminance") / scenario.figure("mean_luminance"), 1, 0.03);
}

TEST(Highlights, OfSmoothSurfacesAreNoSparkle) {
  for (Settings settings : {Settings{.lights = {{{0, 0}}, {{4, 0}}}},
                            {.lid = {Lid::Form::kSphere, 6}},
                            {.lights = {{{75, 180}}}, .view = {75}}}) {
    settings.scale = framing(0.15);
    settings.threshold = 4;
    for (const char* chain : {"truth", "box"}) {
      settings.chain = chain;
      const Scenario foil(swatch({.cover = 0}, {from_hex(0xe8c46a), 0.15F, 1}), settings);
      ASSERT_GT(foil.figure("mean_luminance"), 0.1);
      EXPECT_EQ(foil.figure("sparkle_pct"), 0) << settings.lights.size() << chain;
    }
  }
}

}  // namespace
}  // namespace glint
