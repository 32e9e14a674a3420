#include <cmath>
#include <numeric>
#include <set>

#include "sim/texture/resample.h"
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

// Level 1 of a chain built from two texels: tilted 30° each way, with roughness 0.3.
Maps from_two_texels(std::string_view name) {
  Plane x({0, 0, 2, 1}, 0.5F);
  x(1, 0) = -0.5F;
  Material painted{.size = {2, 1}, .maps = Finish{{}, 0.3F}.maps()};
  painted.maps[kNormalX] = {.size = {2, 1}, .levels = {share(std::move(x))}};
  const ChainRequest request = {&find_chain(name)};
  const Baker baker(painted, {&request, 1});
  return baker.bake(baker.needs(), {&request, 1})[0];
}

TEST(Chains, ACoarseLevelsFlakesAreASubsetOfTheFinerOnes) {
  for_all(40, [] {
    const Scenario scenario(swatch({.width_mm = any_between(0.05, 0.6),
                                    .cover = any_between(0.1, 0.8),
                                    .retention = any_between(0.3, 1),
                                    .seed = static_cast<uint64_t>(any_whole(0, 9999))}),
                            {});
    for (const char* chain : {"nested", "resolved"}) {
      std::set<const Flake*> finer;
      for (int level = 0; level < 6; ++level) {
        std::set<const Flake*> drawn;
        const Selection selection = find_chain(chain).select(scenario.catalogue(), level);
        for (const Stamp& stamp : selection[0]) {
          drawn.insert(stamp.flake);
          RC_ASSERT(stamp.width_mm <= 1.2 && stamp.width_mm >= 2 * scenario.catalogue().texel_side_mm(level));
        }
        RC_ASSERT((level == 0 ? !drawn.empty() : std::ranges::includes(finer, drawn)));
        finer = drawn;
      }
    }
  });
}

TEST(Chains, ResolvedKeepsNestedsTopLevelInColourMetalnessAndFlakeNormals) {
  const std::array scenarios = {Scenario(swatch(), {"nested"}), Scenario(swatch(), {"resolved"})};
  const auto top = [&](size_t chain, int channel) {
    return values(*scenarios[chain].material().maps[channel].levels[0]);
  };
  for (const int channel : {kMetalness, kRed, kGreen, kBlue}) EXPECT_EQ(top(0, channel), top(1, channel));
  EXPECT_NE(top(0, kMask), top(1, kMask));
  const std::vector<float> mask = top(0, kMask);
  const std::array normals = {top(0, kNormalX), top(1, kNormalX)};
  for (size_t i = 0; i < mask.size(); ++i) ASSERT_TRUE(mask[i] == 0 || normals[0][i] == normals[1][i]);
}

TEST(Chains, ResolvedSheenIsAsBrightAsTheFlakes) {
  const Scenario nested(preset_a(), {});
  EXPECT_NEAR(Scenario(preset_a(), {.chain = "resolved", .scale = framing(1.5)}).figure("mean_luminance") /
                  nested.figure("mean_luminance"),
              1, 0.04);
}

TEST(Chains, WidenRoughnessByTheirFormulas) {
  const double alpha2 = std::pow(0.3, 4);
  const double length = std::cos(radians(30));
  const auto widened = [](std::string_view name) {
    return std::pow((*from_two_texels(name)[kRoughness].levels[1])(0, 0), 4);
  };
  const double extra = 2 * (1 - alpha2) * (1 - length) / length;
  EXPECT_NEAR(widened("variance"), alpha2 + 0.25, 1e-6);
  EXPECT_NEAR(widened("toksvig"), (alpha2 + extra) / (1 + extra), 1e-6);
  EXPECT_NEAR(widened("vmf"), alpha2 + 2 * (1 - length * length) / (3 * length - std::pow(length, 3)), 1e-6);
}

TEST(Chains, CoverageKeepsTheShareAboveOneHalf) {
  const std::array scenarios = {Scenario(preset_a(), {"coverage"}), Scenario(preset_a(), {"box"})};
  const auto share_above = [&](size_t chain, int level) {
    const std::vector<float> mask = values(*scenarios[chain].material().maps[kMask].levels[level]);
    return static_cast<double>(std::ranges::count_if(mask, [](float value) { return value > 0.5F; })) /
           static_cast<double>(mask.size());
  };
  for (int level = 1; level < 5; ++level) EXPECT_NEAR(share_above(0, level) / share_above(0, 0), 1, 0.03) << level;
  EXPECT_LT(share_above(1, 3) / share_above(1, 0), 0.2);
}

TEST(Chains, BoxWeighsOddSizesByArea) {
  Plane row({0, 0, 5, 1});
  std::iota(row.row(0), row.row(0) + 5, 1.F);
  const Plane halved = resize_by_area(row, {5, 1}, {2, 1}, {0, 0, 2, 1});
  EXPECT_FLOAT_EQ(halved(0, 0), (1 + 2 + 1.5F) / 2.5F);
  EXPECT_FLOAT_EQ(halved(1, 0), (1.5F + 4 + 5) / 2.5F);
}

TEST(Pigment, FallsToNothingOverTheFeather) {
  Recipe recipe = swatch();
  recipe.covers_window = false;
  recipe.feather_mm = 2;
  const Scenario scenario(recipe, {"faceted"});
  const Maps& maps = scenario.material().maps;
  const double coverage = 1 - (0.31 * 16 - 63.5 / 16) / 2;
  EXPECT_EQ((*maps[kAlpha].levels[0])(128, 64), 1);
  EXPECT_NEAR((*maps[kAlpha].levels[0])(63, 64), std::sqrt(coverage), 1e-6);
  EXPECT_NEAR((*maps[kMask].levels[0])(63, 64), coverage, 1e-6);
  EXPECT_EQ((*maps[kAlpha].levels[0])(40, 64), 0);
  const std::vector<float> top = values(*maps[kAlpha].levels[0]);
  const double mean = std::inner_product(top.begin(), top.end(), top.begin(), 0.0) / static_cast<double>(top.size());
  EXPECT_NEAR((*maps[kAlpha].levels.back())(0, 0), std::sqrt(mean), 1e-5);
}

TEST(Catalogue, TakesColoursFromAListEvenly) {
  const Scenario scenario(swatch({.width_mm = 0.1, .cover = 1, .colours = {{1, 0, 0}, {0, 0, 1}}}), {});
  const Buffer<Flake>& flakes = scenario.catalogue().patches[0].flakes;
  const auto red = std::ranges::count_if(flakes, [](const Flake& flake) { return flake.finish.colour[0] == 1; });
  EXPECT_NEAR(static_cast<double>(red) / static_cast<double>(flakes.size()), 0.5, 0.04);
}

}  // namespace
}  // namespace glint
