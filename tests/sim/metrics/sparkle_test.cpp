#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "sim/texture/groups.h"
#include "tests/scenario.h"

namespace glint {
namespace {

// Each line: chain, level or framing, before, after.
void expect_reference(const std::string& file, bool by_level, size_t lines) {
  std::ifstream in(TESTS_DIR "/expected/" + file);
  std::string line;
  std::getline(in, line);
  while (std::getline(in, line)) {
    std::ranges::replace(line, ',', ' ');
    std::string chain;
    double scale = 0;
    double before = 0;
    double after = 0;
    std::istringstream(line) >> chain >> scale >> before >> after;
    const Settings settings = {.chain = chain,
                               .scale = by_level ? Scale{static_cast<int>(scale)} : framing(scale),
                               .baking = Baking::kNeededTexels};
    const Figures figures = Scenario(preset_a(), settings).figures({"sparkle_pct"});
    EXPECT_NEAR(figures.at("sparkle_pct"), after, 0.002) << line;
    EXPECT_NEAR(figures.at("sparkle_before_pct"), before, 0.002) << line;
    --lines;
  }
  EXPECT_EQ(lines, 0);
}

TEST(Sparkle, MeetsTheReferenceByLevel) { expect_reference("engine-levels.csv", true, 12); }

TEST(Sparkle, MeetsTheReferenceByFraming) { expect_reference("engine-framings.csv", false, 11); }

TEST(Sparkle, TwoSquaresAreCountedAndSizedAsByHand) {
  const Scenario scenario(swatch({.cover = 0}), {.profile = blinn(), .lights = {Light()}});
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
  const Profile steady = changed(engine(), [](Profile& own) { own.jitter_frames = 1; });
  EXPECT_GT(Scenario(swatch(), {.scale = framing(0.1)}).figure("flicker_pct"), 10);
  EXPECT_EQ(Scenario(swatch(), {.profile = steady, .scale = framing(0.1)}).figure("flicker_pct"), 0);
}

TEST(Groups, JoinAtCornersAndThroughLaterRows) {
  const Buffer<Point> points = {{0, 0}, {2, 0}, {5, 0}, {1, 1}, {7, 1}, {4, 3}};
  EXPECT_EQ(find_groups(points).of_point, (Buffer<int>{0, 0, 1, 0, 2, 3}));
}

TEST(Accent, GlowsInTheDarkAndIsCountedApart) {
  const Scenario plain(swatch(), {});
  const Scenario accented(changed(swatch(), [](Recipe& own) { own.accent = {.share = 0.3, .ev = 50, .size = 256}; }),
                          {});
  EXPECT_EQ(plain.figure("stylised_accent_pct"), 0);
  EXPECT_GT(accented.figure("stylised_accent_pct"), 2);
  EXPECT_EQ(accented.figure("sparkle_pct"), plain.figure("sparkle_pct"));
}

}  // namespace
}  // namespace glint
