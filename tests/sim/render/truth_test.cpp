#include <gtest/gtest.h>

#include "tests/scenario.h"

namespace glint {
namespace {

TEST(Truth, APixelIsTheMeanOfItsTexels) {
  const Scenario scenario(small_material(), "chains: truth, levels: [0, 2], lights: [[20, 40]]");
  const auto picture = [&](size_t cell, const Rect& rect) {
    const Renderer renderer(scenario.shot(cell));
    return renderer.still(rect)->picture(renderer.scene().lights[0]);
  };
  const Image fine = picture(0, {100, 40, 140, 80});
  const Image coarse = picture(1, {25, 10, 35, 20});
  for (int pixel = 0; pixel < 100; ++pixel) {
    const Point at = {25 + pixel % 10, 10 + pixel / 10};
    double sum = 0;
    for (int i = 0; i < 16; ++i) sum += fine.channels[0](4 * at.x + i % 4, 4 * at.y + i / 4);
    ASSERT_NEAR(coarse.channels[0](at.x, at.y) / (sum / 16), 1, 1e-5);
  }
}

TEST(Truth, HasNoErrorAgainstItselfAndKeepsItsBrightnessAtAnyFraming) {
  const Scenario scenario(small_material("cover: 0.4"),
                          "chains: truth, framings: [0.07, 0.2], lights: {rings: [20], per_ring: 6}");
  EXPECT_DOUBLE_EQ(scenario.figure("sparkle_kept_pct"), 100);
  for (const char* metric : {"grain_error_pct", "colour_error", "pixel_error"}) EXPECT_EQ(scenario.figure(metric), 0);
  EXPECT_NEAR(scenario.figure("mean_luminance", 1) / scenario.figure("mean_luminance", 0), 1, 0.03);
}

TEST(Highlights, OfSmoothSurfacesAreNoSparkle) {
  for (const char* scene :
       {"lights: [[0, 0], [4, 0]]", "lid: {shape: sphere, radius_mm: 6}", "view: 75, lights: [[75, 180]]"}) {
    for (const char* chain : {"truth", "box"}) {
      const Scenario foil(
          small_material("cover: 0", "covers: window, metalness: 1, roughness: 0.15, colour: '#e8c46a'"),
          fmt::format("framings: 0.15, threshold: 4, chains: {}, {}", chain, scene));
      ASSERT_GT(foil.figure("mean_luminance"), 0.1);
      EXPECT_EQ(foil.figure("sparkle_pct"), 0) << scene << chain;
    }
  }
}

}  // namespace
}  // namespace glint
