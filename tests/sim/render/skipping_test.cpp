// How the work is done must change no figure.
#include <mutex>

#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

Rgb any_colour() { return from_hex(any_whole(0, 0xffffff)); }
float any_float(double least, double most) { return static_cast<float>(any_between(least, most)); }

template <class Table>
const auto* any_entry(const Table& table) {
  return &table[any_whole(0, static_cast<int>(table.size()) - 1)];
}

Recipe any_recipe() {
  Recipe recipe = swatch({.width_mm = any_between(0.1, 0.5),
                          .cover = any_between(0.05, 0.9),
                          .tilt_sigma = any_between(5, 50),
                          .tilt_max = 85,
                          .roughness = {any_between(0, 0.2), any_between(0.2, 1)},
                          .metalness = {any_between(0, 1), 1},
                          .colours = {any_colour(), any_colour()},
                          .seed = static_cast<uint64_t>(any_whole(0, 1000))},
                         {any_colour(), any_float(0.3, 1)});
  recipe.covers_window = one_time_in(2);
  return recipe;
}

Profile any_profile() {
  const Clamp clamp = {any_entry(clamp_windows()),
                       &clamp_rules()[one_time_in(3) ? 1 : 0],
                       any_entry(colour_spaces()),
                       any_of({0.F, 0.5F, 1.F, 1.F, 1.5F, 3.F}),
                       any_of({0.05F, 0.5F}),
                       !one_time_in(3),
                       !one_time_in(3)};
  return {.jitter_frames = any_of({1, 3}),
          .blending = {.gbuffer_bits = any_of({0, 8})},
          .lighting = {any_entry(kDistributions)->value, any_entry(kVisibilities)->value, any_entry(diffuse_models()),
                       any_of<std::vector<float>>({{1}, {0.966F, 1.597F}, {0.5F, 1, 3}}), 1, any_of({1.F, 0.2F})},
          .scatter =
              any_of<std::optional<Scatter>>({std::nullopt, Scatter(), Scatter{.size_mm = 0.5F, .metal_lends = false}}),
          .temporal = any_of<TemporalSettings>({std::monostate(), engine().temporal, clamp, clamp, clamp}),
          .image_stages = one_time_in(3)
                              ? any_of<std::vector<ChosenStage>>({{image_stage("anti_firefly"), image_stage("rcas")},
                                                                  {image_stage("coat")},
                                                                  {image_stage("coat", {1, 0.4F, 0.3F})}})
                              : std::vector<ChosenStage>()};
}

Settings any_settings() {
  auto settings = any_of<Settings>({{.scale = {0}},
                                    {.scale = {1}},
                                    {.scale = {1}, .threshold = 0.6F},
                                    {.scale = framing(0.1)},
                                    {.scale = framing(0.17), .view = {50, 20}},
                                    {.scale = framing(0.12), .lid = {Lid::Form::kSphere, 3}}});
  settings.chain = any_of({"nested", "box", "resolved"});
  settings.profile = any_profile();
  if (one_time_in(3)) settings.decal = {.reorients_normal = false, .diffuse_alpha = 0.5F, .normal_alpha = 10};
  if (one_time_in(3)) settings.skin_normal = {0.3F, -0.2F};
  return settings;
}

struct Found {
  std::vector<Sparkle> sparkles;
  size_t skipped_pixels = 0;
};

Found find_all(const Shot& shot) {
  const Renderer renderer(shot);
  Found all;
  std::mutex guard;
  for (const Rect& tile : renderer.tiles()) {
    all.skipped_pixels += renderer.still(tile)->find_sparkles(shot.scene.lights, [&](std::span<const Sparkle> found) {
      const std::scoped_lock lock(guard);
      all.sparkles.append_range(found);
    });
  }
  std::ranges::sort(all.sparkles, {},
                    [](const Sparkle& one) { return std::tuple(one.light, one.pixel.y, one.pixel.x); });
  return all;
}

TEST(Skipping, FindsTheSamePixelsInTheSameFramesForAnyMixOfStages) {
  int telling = 0;
  for_all(400, [&] {
    const Scenario scenario(any_recipe(),
                            changed(any_settings(), [](Settings& own) { own.lights = rings({5, 30, 80}, 5); }));
    Shot shot = scenario.shot();
    shot.method = {.tile_side = any_whole(30, 70)};
    const Found sparse = find_all(shot);
    shot.method = {.skip = false};
    const Found dense = find_all(shot);
    RC_ASSERT(sparse.sparkles == dense.sparkles);
    RC_ASSERT(dense.skipped_pixels == 0U);
    telling += sparse.skipped_pixels > 0 && !dense.sparkles.empty() ? 1 : 0;
  });
  EXPECT_GT(telling, 150);  // cases in which skipping ran, and had something to get wrong
}

TEST(Skipping, NeverChangesACountUnderTheShippedProfiles) {
  for (const Profile& profile : {engine(), published(), forecast(), blinn(), coated()}) {
    for (const Scale& scale : {Scale{0}, Scale{2}, framing(0.1)}) {
      const Scenario scenario(swatch({.cover = 0.3}), {"nested", profile, scale, rings({10, 20, 30, 40, 50}, 14)});
      EXPECT_EQ(scenario.figures({"sparkles_per_cm2"}), scenario.figures({"sparkles_per_cm2"}, {.skip = false}))
          << describe(scale);
    }
  }
}

// Each of the 16 mixes of these comes in turn.
enum Feature : std::uint8_t { kUpscaled = 1, kCoarse = 2, kOnAMesh = 4, kUnderARig = 8 };

TEST(Tiling, AndTheApronAndOtherMetricsChangeNoFigure) {
  int features = 0;
  int sparkling = 0;
  for_all(32, [&] {
    const auto has = [mix = features++](Feature feature) { return (mix & feature) != 0; };
    Settings settings = any_settings();
    settings.lights = rings({20}, 3);
    // Several of FSR 2's blocks across.
    if (has(kUpscaled) || has(kCoarse) || has(kOnAMesh)) settings.scale = framing(any_between(0.04, 0.08));
    if (has(kUpscaled)) {
      const Upscaler upscaler = {any_of({1.0, 1.5, 1.7}), one_time_in(2) ? std::optional(0.5F) : std::nullopt};
      settings.profile.temporal = upscaler;
      settings.profile.jitter_frames = upscaler.phases();
    }
    settings.profile.coarse_shading = has(kCoarse);
    if (has(kOnAMesh)) settings.lid = dome();
    if (has(kUnderARig))
      settings.lights = {rig_of(
          {{.axis = {0.3, -0.2, 1}}, {"", Beam::Falloff::kInverseSquare, {0.1, 0.1, -0.5}, {}, {1, 0.8F, 0.5F}, 0.5}})};
    const Scenario scenario(any_recipe(), settings);
    const Figures whole = scenario.figures({"sparkles_per_cm2", "mean_luminance"});
    Figures tiled =
        scenario.figures({"sparkles_per_cm2", "mean_luminance", one_time_in(2) ? "pixel_error" : "flicker_pct"},
                         {.tile_side = any_whole(30, 60), .extra_apron = any_whole(1, 20)});
    std::erase_if(tiled, [&](const auto& figure) { return !whole.contains(figure.first); });
    RC_ASSERT(tiled == whole);
    sparkling += whole.at("sparkle_pct") > 0 ? 1 : 0;
  });
  EXPECT_GT(sparkling, 16);
}

// A count hides most changes to a pixel, and these are where tiles could show.
TEST(Tiling, ChangesNoBitOfAPictureUnderFsr2) {
  for (const double upscale : {1.0, 1.7}) {
    Recipe recipe = swatch({.width_mm = 0.3, .cover = 0.4});
    recipe.regions[0].uv = {kUnitBox};
    const Scenario scenario(recipe, {.profile = fsr2(upscale), .scale = framing(0.06), .lights = {{{20, 30}}}});
    const Renderer renderer(scenario.shot());
    const Light& light = renderer.scene().lights[0];
    const Image whole = renderer.still(renderer.camera().pixels())->picture(light);
    for (const Rect& tile : {Rect{0, 0, 40, 30}, Rect{101, 57, 150, 80}, Rect{230, 100, 267, 133}})
      EXPECT_EQ(values(renderer.still(tile)->picture(light).channels[0]), values(whole.channels[0].cropped(tile)))
          << upscale;
  }
}

TEST(Threshold, PlainPigmentOfAnyColourAndRoughnessMeasuresZero) {
  for_all(60, [] {
    Recipe recipe = swatch({.cover = 0}, {any_colour(), any_float(0, 1)});
    recipe.covers_window = false;
    const Scenario scenario(recipe, {"nested", any_of({engine(), published(), forecast(), minmax(), blinn(), coated()}),
                                     any_of<Scale>({{0}, {2}, framing(0.2)}), rings({0, 10, 50}, 2)});
    RC_ASSERT(scenario.figure("sparkle_pct") == 0.0);
    RC_ASSERT(scenario.figure("sparkle_before_pct") == 0.0);
  });
}

}  // namespace
}  // namespace glint
