

#include <gtest/gtest.h>

#include "sim/shading/gbuffer.h"
#include "sim/temporal/clamp/history.h"
#include "tests/scenario.h"

namespace glint {
namespace {

Scenario moving(const FlakeRecipe& flakes, const Motion& motion) {
  return {swatch(flakes), {.scale = framing(0.125), .lights = rings({30}, 6), .motion = motion}};
}

TEST(Motion, HistoryFromBlackConvergesToTheClosedForm) {
  const Scenario scenario = moving({}, {});
  const Camera camera = Renderer(scenario.shot()).camera();
  const Stages stages(scenario.shot(), camera);
  const Rect rect = camera.pixels();
  const std::vector<GBuffer> cycle = stages.surface_cycle(rect);
  const Light light = {{30, 0}};
  Image settled;
  stages.run_cycle(cycle, light, rect, [&](CycleFrame& frame) { settled = std::move(frame.shown); }, true);
  Image history = Image::black(rect);
  for (int frame = 0; frame < 8 * 32; ++frame) {
    Image lit = stages.lit(stages.light(cycle[frame % 8], light), frame % 8, stages.rendered(rect));
    advance_frame(*stages.shot().profile.clamp(), 100, history, lit);
    history = std::move(lit);
  }
  for_each_run(rect, [&](int x, int y, int count) {
    for (int i = 0; i < count; ++i) ASSERT_NEAR(history.channels[1](x + i, y), settled.channels[1](x + i, y), 5e-6);
  });
}

TEST(Motion, APanByWholePixelsKeepsEveryFrame) {
  const Scenario still = moving({.width_mm = 0.3, .cover = 0.6}, {.frames = 8});
  const Scenario panned = moving({.width_mm = 0.3, .cover = 0.6}, {.pan_pixels = {3, -2}, .frames = 8});
  ASSERT_GT(still.figure("sparkle_pct"), 0.05);
  EXPECT_NEAR(still.figure("motion_survival_pct"), 100, 1e-9);
  for (const char* frame : {"sparkle_pct_frame_1", "sparkle_pct_frame_5", "sparkle_pct_frame_8"})
    EXPECT_EQ(panned.figure(frame), still.figure(frame));
}

TEST(Motion, CatmullRomIsExactOnWholePixelsAndOnAParabola) {
  const Camera earlier = Camera::by_framing({kUnitBox}, {2, 2}, 0.1, {}, {});
  Image parabola(Rect{-8, -8, 16, 16}, 1);
  for_each_run(parabola.rect(), [&](int x, int y, int count) {
    for (int i = x; i < x + count; ++i) parabola.channels[0](i, y) = 0.1F * static_cast<float>(i * i + y);
  });
  EXPECT_EQ(reproject(parabola, earlier, earlier.moved({3, -2}, 1), {0, 0, 4, 4}).channels[0](1, 1),
            parabola.channels[0](4, -1));
  EXPECT_NEAR(reproject(parabola, earlier, earlier.moved({0.25, 0.5}, 1), {0, 0, 4, 4}).channels[0](2, 1),
              0.1 * (2.25 * 2.25 + 1.5), 1e-6);
  EXPECT_DOUBLE_EQ(earlier.moved({}, 2).reproject(0, 13, earlier), 16);  // 3 pixels from the centre were 6
}

TEST(Motion, CostsSparkle) {
  for (const Motion& motion : {Motion{{0.5, 0}, 0, 0, 16}, {{}, 20, 0, 16}, {{}, 0, 8, 16}})
    EXPECT_LT(moving({.cover = 0.4}, motion).figure("motion_survival_pct"), 90) << motion.orbit_deg;
}

}  // namespace
}  // namespace glint
