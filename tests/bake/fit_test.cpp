#include <gtest/gtest.h>

#include "bake/fit/window_gradient.h"
#include "sim/core/parallel.h"
#include "sim/shading/appearance.h"
#include "tests/scenario.h"

namespace glint {
namespace {

Settings quick_fit() { return {.chain = "fitted", .fit_effort = 0.1}; }

// The loss is the sum of the picture's intensity. One texel's derivative may sit on a kink of the filter, so this moves
// all of a level's texels by a pattern, and compares the change with the gradient's forecast.
TEST(Fit, TheGradientForecastsAChangeOfTheMaps) {
  for (const bool filter : {false, true}) {
    Profile profile = engine();
    profile.scatter.reset();
    if (!filter) profile.temporal = {};
    const Scenario scenario(swatch({.cover = 0.5, .roughness = {0.4}}), {"box", profile, framing(0.125), {{{25, 30}}}});
    const Shot plain = scenario.shot();
    const Camera camera = Renderer(plain).camera();
    double total = 0;
    const Loss loss = [&](std::span<const Image> pictures) {
      total = 0;
      for (const float value : values(to_itp(pictures[0], pictures[0].rect(), 100).channels[0])) total += value;
      std::vector<Image> gradients;
      gradients.push_back(Image::black(pictures[0].rect()));
      gradients[0].channels[0].fill(pictures[0].rect(), 1);
      return gradients;
    };
    const FitWindow window = {{8, 4, 40, 24}};
    const std::vector<LevelGradient> levels = find_gradient(Stages(plain, camera), window, loss);
    ASSERT_EQ(levels.size(), 1);
    for (const int channel : {kNormalX, kNormalY, kMask, kRoughness, kMetalness, kGreen}) {
      const Plane& slopes = levels[0].planes[channel];
      constexpr float kStep = 2e-4F;
      double forecast = 0;
      std::array<double, 2> totals{};
      for (const int side : {0, 1}) {
        Material material = scenario.material();
        Plane moved = material.maps[channel].levels[1]->cropped({0, 0, 128, 64});
        for (int y = slopes.rect().y0; y < slopes.rect().y1; ++y) {
          for (int x = slopes.rect().x0; x < slopes.rect().x1; ++x) {
            const float step = moved(x, y) > 0.99F || moved(x, y) == 0 ? 0 : std::copysign(kStep, slopes(x, y));
            moved(x, y) += side == 0 ? -step : step;
            forecast += step * slopes(x, y);
          }
        }
        material.maps[channel].levels[1] = share(std::move(moved));
        find_gradient(Stages({material, plain.profile, plain.scene, plain.region_uv, plain.scale}, camera), window,
                      loss);
        totals[side] = total;
      }
      EXPECT_NEAR((totals[1] - totals[0]) / forecast, 1, 0.05) << filter << ' ' << channel;
    }
  }
}

TEST(Fit, KeepsLevel0TheCoverageAndSmoothAreas) {
  const Recipe recipe = changed(swatch(), [](Recipe& own) { own.covers_window = false; });
  const Maps fitted = Scenario(recipe, quick_fit()).material().maps;
  const Maps box = Scenario(recipe, {"box"}).material().maps;
  for (int channel = 0; channel < kChannelCount; ++channel) {
    EXPECT_EQ(values(*fitted[channel].levels[0]), values(*box[channel].levels[0])) << channel;
    const Rect far = {0, 0, 10, 32};
    EXPECT_EQ(values(fitted[channel].levels[2]->cropped(far)), values(box[channel].levels[2]->cropped(far))) << channel;
    EXPECT_EQ(values(*fitted[channel].levels[2]) == values(*box[channel].levels[2]), channel == kAlpha) << channel;
  }
}

TEST(Fit, InventsNoHue) {
  const Scenario scenario(swatch({.colours = {{1, 0, 0}}}, {{0, 0, 1}}), quick_fit());
  EXPECT_LT(std::ranges::max(values(*scenario.material().maps[kGreen].levels[2])), 1e-6);
}

TEST(Fit, IsTheSameOnAnyThreadCount) {
  std::array<std::vector<float>, 2> leans;
  for (const int threads : {1, 2})
    with_threads(threads, [&] {
      leans[threads - 1] = values(*Scenario(swatch(), quick_fit()).material().maps[kNormalX].levels[2]);
    });
  EXPECT_EQ(leans[0], leans[1]);
}

TEST(Fit, LooksMoreLikeTheTruthThanBoxUnderLightsThatItNeverSaw) {
  const auto look = [](const char* chain) {
    return Scenario(swatch({.cover = 0.2, .seed = 3}),
                    {chain, engine(), framing(0.2), rings({10, 20, 30, 40, 50}, 7, 11)})
        .figures({"sparkle_kept_pct", "grain_error_pct"});
  };
  const Figures fitted = look("fitted");
  EXPECT_GT(fitted.at("sparkle_kept_pct"), 60);
  EXPECT_LT(fitted.at("grain_error_pct"), look("box").at("grain_error_pct") * 0.6);
}

}  // namespace
}  // namespace glint
