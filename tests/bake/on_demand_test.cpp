// Maps that are baked in part, or drawn on demand, must give the very figures of maps that are held whole.
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

Figures figures_of(const Recipe& recipe, Settings settings, Baking baking) {
  settings.baking = baking;
  const Scenario scenario(recipe, settings);
  EXPECT_EQ(scenario.material().draw != nullptr, baking == Baking::kOnDemand);
  Figures figures = scenario.figures(settings.metrics);
  figures.erase("sparkle_kept_pct");  // which may be no number, and follows from the others
  return figures;
}

std::vector<RegionRecipe> any_regions() {
  const FlakeRecipe flakes = {.width_mm = any_between(0.15, 0.9),
                              .cover = any_between(0.05, 0.7),
                              .roughness = {0.1, 0.4},
                              .seed = static_cast<uint64_t>(any_whole(0, 99))};
  return any_of<std::vector<RegionRecipe>>(
      {{{{kUnitBox}, flakes}},
       {{{{{0.3, 0.2}, {0.8, 0.9}}}, flakes}},
       {{.uv = {{{0, 0.1}, {0.5, 0.6}}}, .flakes = flakes, .chain = "resolved"},
        {.uv = {{{0.45, 0.5}, {1, 1}}}, .grain = GrainRecipe()}},
       {{.uv = {{{0.45, 0.5}, {1, 1}}}, .grain = GrainRecipe()}, {{{{0, 0.1}, {0.5, 0.6}}}, flakes}}});
}

TEST(OnDemand, GivesTheFiguresOfWholeMaps) {
  for_all(80, [] {
    const Recipe recipe = {.window = {kUnitBox, {36, 9}},
                           .size = {any_whole(500, 600), any_whole(120, 160)},
                           .covers_window = one_time_in(2),
                           .regions = any_regions()};
    const Profile biased = changed(engine(), [](Profile& own) {
      own.filtering.lod_bias = -0.7F;
      own.jitter_frames = 2;
    });
    Settings settings = {.chain = any_of({"nested", "box", "faceted", "resolved", "toksvig", "variance", "truth"}),
                         .profile = any_of({engine(), published(), biased}),
                         .scale = any_of<Scale>({{0}, {1}, {3}, {6}, framing(0.09), framing(0.2), framing(0.5)}),
                         .lights = {{{20, 0}}, {{40, 100}}},
                         .metrics = {"mean_luminance", any_of({"sparkle_pct", "pixel_error"})}};
    if (!settings.scale.by_level() && one_time_in(2)) settings.view = {40};
    RC_ASSERT(figures_of(recipe, settings, Baking::kOnDemand) == figures_of(recipe, settings, Baking::kWhole));
  });
}

TEST(OnDemand, PassesOverSectionsThatHoldNoTexel) {
  const Recipe recipe = {.window = {kUnitBox, {90, 60.06}},
                         .size = {1500, 1001},
                         .regions = {{{{{0.7959, 0}, {0.8677, 0.1357}}}, FlakeRecipe()}}};
  const Settings settings = {
      .chain = "variance", .scale = framing(5), .metrics = {"mean_luminance"}};  // levels 6 and 7
  EXPECT_EQ(figures_of(recipe, settings, Baking::kOnDemand), figures_of(recipe, settings, Baking::kWhole));
}

TEST(Baking, OnlyTheNeededTexelsChangesNoFigure) {
  const Recipe recipe = {
      .window = {kUnitBox, {32, 16}}, .size = {501, 258}, .regions = {{{{{0.4, 0.4}, {0.6, 0.6}}}, FlakeRecipe()}}};
  for (Settings settings : {Settings{.scale = {0}},
                            {.scale = {1}},
                            {.scale = {3}, .storage = Storage::kBlocks},
                            {.scale = framing(0.2), .view = {40}}}) {
    settings.lights = {{{20, 0}}};
    settings.metrics = {"mean_luminance"};
    for (const char* chain : {"nested", "resolved", "box", "coverage", "toksvig"}) {
      settings.chain = chain;
      EXPECT_EQ(figures_of(recipe, settings, Baking::kNeededTexels), figures_of(recipe, settings, Baking::kWhole))
          << chain;
    }
  }
}

}  // namespace
}  // namespace glint
