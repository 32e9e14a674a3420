#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "experiments/api/glintsim/glintsim.h"
#include "sim/texture/groups.h"
#include "tests/scenario.h"

namespace glint {
namespace {

// Each line: chain, level or framing, before, after.
void expect_reference(const std::string& file, const std::string& scale_key, size_t lines) {
  std::ifstream in(TESTS_DIR "/expected/" + file);
  std::string line;
  std::getline(in, line);
  while (std::getline(in, line)) {
    std::ranges::replace(line, ',', ' ');
    std::string chain;
    std::string scale;
    double before = 0;
    double after = 0;
    std::istringstream(line) >> chain >> scale >> before >> after;
    const std::vector<glintsim::Row> rows =
        glintsim::measure("preset-a", {"chains=" + chain, fmt::format("{}={}", scale_key, scale)});
    EXPECT_NEAR(rows[0].value, after, 0.002) << line;
    EXPECT_NEAR(rows[1].value, before, 0.002) << line;
    --lines;
  }
  EXPECT_EQ(lines, 0);
}

TEST(Sparkle, MeetsTheReferenceByLevel) { expect_reference("engine-levels.csv", "levels", 12); }

TEST(Sparkle, MeetsTheReferenceByFraming) { expect_reference("engine-framings.csv", "framings", 11); }

TEST(Sparkle, TwoSquaresAreCountedAndSizedAsByHand) {
  const Scenario scenario(small_material("cover: 0"), "levels: 0, profiles: blinn, lights: [[0, 0]]");
  Material material = scenario.material();
  Plane roughness(Rect::of(material.size), 0.5F);
  roughness.fill({100, 50, 104, 54}, 0.1F);
  roughness.fill({120, 60, 122, 62}, 0.1F);
  material.maps[kRoughness].levels[0] = share(std::move(roughness));
  const Shot plain = scenario.shot();
  const Shot shot = {material,    plain.profile,   plain.scene,     plain.region_uv,
                     plain.scale, plain.threshold, {.tile_side = 7}};
  const std::string metric = "sparkle_width_mm";
  const Figures figures = measure(Renderer(shot), {&metric, 1});
  const auto pixels = static_cast<double>(Renderer(shot).camera().pixels().area());
  EXPECT_DOUBLE_EQ(figures.at("sparkle_pct"), 100 * 20 / pixels);
  EXPECT_DOUBLE_EQ(figures.at("sparkles_per_cm2"), 2 / (pixels / 256 / 100));
  EXPECT_DOUBLE_EQ(figures.at("sparkle_width_mm"), 2 * std::sqrt(10.0 / 256 / kPi));
  EXPECT_EQ(figures.at("flicker_pct"), 0);
}

TEST(Sparkle, FlickersOnlyUnderJitter) {
  const Scenario scenario(small_material(), "framings: 0.1, profiles: [engine, {jitter_frames: 1}]");
  EXPECT_GT(scenario.figure("flicker_pct", 0), 10);
  EXPECT_EQ(scenario.figure("flicker_pct", 1), 0);
}

TEST(Groups, JoinAtCornersAndThroughLaterRows) {
  const Buffer<Point> points = {{0, 0}, {2, 0}, {5, 0}, {1, 1}, {7, 1}, {4, 3}};
  EXPECT_EQ(find_groups(points).of_point, (Buffer<int>{0, 0, 1, 0, 2, 3}));
}

TEST(Accent, GlowsInTheDarkAndIsCountedApart) {
  const Scenario plain(small_material(), "levels: 0");
  const Scenario accented(small_material("", "covers: window", "accent: {ev: 50, size: 256, share: 0.3}"), "levels: 0");
  EXPECT_EQ(plain.figure("stylised_accent_pct"), 0);
  EXPECT_GT(accented.figure("stylised_accent_pct"), 2);
  EXPECT_EQ(accented.figure("sparkle_pct"), plain.figure("sparkle_pct"));
}

}  // namespace
}  // namespace glint
