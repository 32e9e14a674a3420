#include <gtest/gtest.h>

#include "bake/fit/window_gradient.h"
#include "sim/core/parallel.h"
#include "sim/shading/appearance.h"
#include "tests/scenario.h"

namespace glint {
namespace {

constexpr const char* kQuick = "fit_effort: 0.1, framings: 0.25, chains: [fitted, box]";

// The loss is the sum of the picture's intensity. One texel's derivative may sit on a kink of the filter, so this moves
// all of a level's texels by a pattern, and compares the change with the gradient's forecast.
TEST(Fit, TheGradientForecastsAChangeOfTheMaps) {
  for (const char* filter : {"none", "true"}) {
    const Scenario scenario(
        small_material("cover: 0.5, roughness: 0.4"),
        fmt::format("chains: box, framings: 0.125, lights: [[25, 30]], profiles: [{{scatter: none, temporal: {}}}]",
                    filter));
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
  const Scenario scenario(small_material("", "feather_mm: 1"), kQuick);
  const Maps& fitted = scenario.material(0).maps;
  const Maps& box = scenario.material(1).maps;
  for (int channel = 0; channel < kChannelCount; ++channel) {
    EXPECT_EQ(values(*fitted[channel].levels[0]), values(*box[channel].levels[0])) << channel;
    const Rect far = {0, 0, 10, 32};
    EXPECT_EQ(values(fitted[channel].levels[2]->cropped(far)), values(box[channel].levels[2]->cropped(far))) << channel;
    EXPECT_EQ(values(*fitted[channel].levels[2]) == values(*box[channel].levels[2]), channel == kAlpha) << channel;
  }
}

TEST(Fit, InventsNoHue) {
  const Scenario scenario(small_material("colour: '#ff0000'", "covers: window, colour: '#0000ff'"), kQuick);
  EXPECT_LT(std::ranges::max(values(*scenario.material().maps[kGreen].levels[2])), 1e-6);
}

TEST(Fit, IsTheSameOnAnyThreadCount) {
  std::array<std::vector<float>, 2> leans;
  for (const int threads : {1, 2})
    with_threads(threads, [&] {
      leans[threads - 1] = values(*Scenario(small_material(), kQuick).material().maps[kNormalX].levels[2]);
    });
  EXPECT_EQ(leans[0], leans[1]);
}

TEST(Fit, LooksMoreLikeTheTruthThanBoxUnderLightsThatItNeverSaw) {
  const Scenario scenario(small_material("cover: 0.2, seed: 3"),
                          "framings: 0.2, chains: [fitted, box], lights: {per_ring: 7, turn: 11}");
  EXPECT_GT(scenario.figure("sparkle_kept_pct", 0), 60);
  EXPECT_LT(scenario.figure("grain_error_pct", 0), scenario.figure("grain_error_pct", 1) * 0.6);
}

}  // namespace
}  // namespace glint
