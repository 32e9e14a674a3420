#include "sim/temporal/fsr2/fsr2.h"

#include <gtest/gtest.h>

#include "tests/scenario.h"

namespace glint {
namespace {

constexpr Rect kScreen = {0, 0, 48, 48};

// The brightest green of the last cycle. `scene(x, y)` is in display pixels, and may move by `pan` a frame.
template <class Scene>
float peak_shown(const Upscaler& upscaler, double pan, const Scene& scene) {
  const std::vector<Vec2> jitter = jitter_cycle(upscaler.phases());
  Fsr2 filter(upscaler, kScreen);
  float peak = 0;
  for (int frame = -Upscaler::kSettlingFrames; frame < upscaler.phases(); ++frame) {
    const Vec2 shift = jitter[wrap(frame, upscaler.phases())];
    Image lit(upscaler.rendered(kScreen), 3);
    for (int y = 0; y < lit.rect().y1; ++y) {
      for (int x = 0; x < lit.rect().x1; ++x) {
        const Rgb colour =
            scene(upscaler.upscale * (x + 0.5 - shift[0]) + pan * frame, upscaler.upscale * (y + 0.5 - shift[1]));
        for (int c = 0; c < 3; ++c) lit.channels[c](x, y) = colour[c];
      }
    }
    if (pan != 0) filter.move(kScreen, [&](int axis, double at) { return axis == 0 ? at + pan : at; });
    filter.accumulate(Fsr2Frame(upscaler, lit, kScreen, shift));
    if (frame >= 0) peak = std::max(peak, std::ranges::max(values(filter.shown(kScreen.grown(-8)).channels[1])));
  }
  return peak;
}

// Peak out over peak in, as the mean over some places of a disc on a ground of 0.2.
double disc_survival(double upscale, float peak, double width) {
  constexpr int kPlaces = 8;
  double sum = 0;
  for (const Vec2& place : jitter_cycle(kPlaces)) {
    sum += peak_shown({upscale}, 0, [&](double x, double y) {
      const float value = std::hypot(x - 24 - 3 * place[0], y - 24 - 3 * place[1]) < width / 2 ? peak : 0.2F;
      return Rgb{value, value, value};
    });
  }
  return sum / kPlaces / peak;
}

TEST(Fsr2, HasAmdsPhasesAndBiases) {
  EXPECT_EQ(Upscaler{1}.phases(), 8);
  EXPECT_EQ(Upscaler{1.7}.phases(), 23);
  EXPECT_EQ(Upscaler{1.5}.phases(), 18);
  EXPECT_NEAR(Upscaler{1.5}.advised_bias(), -1.585, 1e-3);
  EXPECT_EQ(Upscaler{2}.advised_bias(), -2);
}

TEST(Fsr2, KeepsAFlatColourStillMovingAndSharpened) {
  const auto flat = [](double, double) { return Rgb{0.75F, 0.5F, 0.125F}; };
  for (const double upscale : {1.0, 1.5, 3.0}) {
    EXPECT_NEAR(peak_shown({upscale}, 0, flat), 0.5, 0.002) << upscale;
    EXPECT_NEAR(peak_shown({upscale}, 0.3, flat), 0.5, 0.002) << upscale;
    EXPECT_NEAR(peak_shown({upscale, 1.F}, 0, flat), 0.5, 0.004) << upscale;
  }
}

// The figures were taken from AMD's shaders. A disc's place matters, and theirs is not known, hence the margins.
TEST(Fsr2, CrushesSmallDiscsAsAmdsShadersDo) {
  EXPECT_NEAR(disc_survival(1, 16, 2), 0.99, 0.03);
  EXPECT_NEAR(disc_survival(1.5, 1, 1), 0.38, 0.1);
  EXPECT_NEAR(disc_survival(1.5, 1, 3), 1, 0.03);
  EXPECT_NEAR(disc_survival(1.5, 16, 1), 0.05, 0.03);
  EXPECT_NEAR(disc_survival(1.5, 16, 3), 1, 0.03);
  EXPECT_NEAR(disc_survival(2, 16, 1), 0.04, 0.03);
  EXPECT_NEAR(disc_survival(2, 16, 4), 1, 0.03);
}

TEST(Fsr2, MeetsAmdsShadersFromEndToEnd) {
  const Recipe recipe = {.window = {kUnitBox, {32, 16}},
                         .size = {512, 256},
                         .covers_window = true,
                         .regions = {{{kUnitBox}, FlakeRecipe{.width_mm = 0.4, .seed = 5}}}};
  const Scenario scenario(recipe, {"nested", fsr2(), framing(0.2), rings({15, 35}, 4)});
  EXPECT_NEAR(scenario.figure("sparkle_pct"), 0.146, 0.0146);
}

TEST(Fsr2, AMotionThatIsStillKeepsAllItsSparkleAndAPanLosesSome) {
  const auto survival = [](double pan) {
    return Scenario(swatch({.width_mm = 0.4, .cover = 0.4}), {.profile = fsr2(),
                                                              .scale = framing(0.125),
                                                              .lights = rings({30}, 4),
                                                              .motion = {.pan_pixels = {pan, 0}, .frames = 18}})
        .figure("motion_survival_pct");
  };
  EXPECT_NEAR(survival(0), 100, 1);
  EXPECT_LT(survival(0.5), 95);
}

TEST(CoarseShading, GivesEachTwoByTwoBlockOneSample) {
  const Scenario scenario(
      swatch(), {.profile = changed(engine(), [](Profile& own) { own.coarse_shading = true; }), .scale = framing(0.1)});
  const Stages stages(scenario.shot(), Renderer(scenario.shot()).camera());
  const GBuffer gbuffer = stages.surface({0, 0, 32, 32}, 3);
  const Plane& lean = gbuffer.planes[kSurfaceX];
  for (int i = 0; i < 32 * 32; ++i) ASSERT_EQ(lean(i % 32, i / 32), lean(i % 32 & ~1, i / 32 & ~1));
  EXPECT_GT(std::ranges::max(values(lean)), 0.1);
}

}  // namespace
}  // namespace glint
