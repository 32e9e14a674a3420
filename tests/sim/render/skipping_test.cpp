// How the work is done must change no figure.
#include "experiments/harness/study/runner.h"
#include "sim/core/parallel.h"
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

const std::vector<std::string> kSparkleMetrics = {"sparkle_pct", "sparkle_before_pct", "flicker_pct",
                                                  "sparkles_per_cm2"};

std::string any_colour() { return fmt::format("'#{:06x}'", any_whole(0, 0xffffff)); }

std::string any_material() {
  return small_material(
      fmt::format("seed: {}, cover: {}, width_mm: {}, roughness: [{}, {}], metalness: [{}, 1], tilt_sigma: {}, "
                  "tilt_max: 85, colour: [{}, {}]",
                  any_whole(0, 1000), any_between(0.05, 0.9), any_between(0.1, 0.5), any_between(0, 0.2),
                  any_between(0.2, 1), any_between(0, 1), any_between(5, 50), any_colour(), any_colour()),
      fmt::format("colour: {}, roughness: {}, covers: {}", any_colour(), any_between(0.3, 1),
                  any_of({"window", "regions"})),
      any_of({"", "decal: {normal_mode: 0, normal_alpha: 10, diffuse_alpha: 0.5}", "skin: {normal: [0.3, -0.2]}"}));
}

std::string any_profile() {
  const std::string temporal =
      fmt::format("{{window: {}, clamp: {}, sigmas: {}, space: {}, channels: {}, blend: {}, raises: {}}}",
                  any_of({"cross", "3x3"}), any_of({"sigma", "sigma", "minmax"}),
                  any_of({"0", "0.5", "1", "1", "1.5", "3"}), any_of({"pq", "linear", "reinhard"}),
                  any_of({"rgb", "rgb", "luminance"}), any_of({"0.05", "0.5"}), any_of({"true", "true", "false"}));
  return fmt::format(
      "{{specular: {{distribution: {}, visibility: {}, lobes: {}}}, diffuse: {}, scatter: {}, temporal: {}, "
      "jitter_frames: {}, "
      "exposure: {}, gbuffer_bits: {}, {}}}",
      any_of({"ggx", "blinn"}), any_of({"smith", "schlick", "quarter", "none"}),
      any_of({"[1]", "[0.966, 1.597]", "[0.5, 1, 3]"}), any_of({"burley", "lambert", "none"}),
      any_of({"none", "true", "{size_mm: 0.5, metal_lends: false}"}),
      any_of({"none", "true", temporal, temporal, temporal}), any_of({"1", "3"}), any_of({"1", "0.2"}),
      any_of({"0", "8"}),
      any_of({"", "", "", "", "", "rcas: true, anti_firefly: true", "coat: true", "coat: {roughness: 0.4, f0: 0.3}"}));
}

std::string any_scene() {
  return any_of({"levels: 0", "levels: 1", "levels: 1, threshold: 0.6", "framings: 0.1",
                 "framings: 0.17, view: [50, 20]", "framings: 0.12, lid: {shape: sphere, radius_mm: 3}"});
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
      all.sparkles.insert(all.sparkles.end(), found.begin(), found.end());
    });
  }
  std::ranges::sort(all.sparkles, {},
                    [](const Sparkle& one) { return std::tuple(one.light, one.pixel.y, one.pixel.x); });
  return all;
}

TEST(Skipping, FindsTheSamePixelsInTheSameFramesForAnyMixOfStages) {
  int telling = 0;
  for_all(400, [&] {
    const std::string yaml =
        fmt::format("{{material: {}, profiles: [{}], chains: {}, lights: {{rings: [5, 30, 80], per_ring: 5}}, {}}}",
                    any_material(), any_profile(), any_of({"nested", "box", "resolved"}), any_scene());
    RC_LOG() << yaml;
    const Scenario scenario(yaml);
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
  const Scenario scenario(small_material("cover: 0.3"),
                          "levels: [0, 2], framings: [0.1], profiles: [engine, published, forecast, blinn, coated], "
                          "lights: {per_ring: 14}");
  for (size_t cell = 0; cell < scenario.cell_count(); ++cell) {
    Shot dense = scenario.shot(cell);
    dense.method.skip = false;
    EXPECT_EQ(measure(Renderer(scenario.shot(cell)), kSparkleMetrics), measure(Renderer(dense), kSparkleMetrics))
        << cell;
  }
}

TEST(Tiling, AndTheApronChangeNoFigure) {
  std::vector<std::string> metrics = kSparkleMetrics;
  metrics.emplace_back("mean_luminance");
  for_all(15, [&] {
    const Scenario scenario(any_material(), fmt::format("profiles: [{}], lights: {{rings: [20], per_ring: 5}}, {}",
                                                        any_profile(), any_scene()));
    Shot tiled = scenario.shot();
    tiled.method = {.tile_side = any_whole(20, 50), .extra_apron = any_whole(1, 20)};
    RC_ASSERT(measure(Renderer(tiled), metrics) == measure(Renderer(scenario.shot()), metrics));
  });
}

TEST(Baking, OnlyTheNeededTexelsChangesNoFigure) {
  for (const char* settings : {"levels: [0, 1]", "levels: [3], storage: bc", "framings: [0.2], view: 40"}) {
    const std::string yaml = fmt::format(
        "{{material: {{texture: {{size: [501, 258], window: [0, 0, 1, 1], mm_per_uv: [32, 16]}}, regions: [{{rect: "
        "[0.4, 0.4, 0.6, 0.6], flakes: {{}}}}]}}, "
        "chains: [nested, resolved, box, coverage, toksvig], metrics: [mean_luminance], lights: [[20, 0]], {}}}",
        settings);
    const Scenario whole(yaml);
    const Results cropped = run_experiment(experiment_from(yaml)).results;
    for (size_t cell = 0; cell < whole.cell_count(); ++cell)
      EXPECT_EQ(cropped.figures[cell].value, whole.figure("mean_luminance", cell)) << settings << cell;
  }
}

TEST(Threshold, PlainPigmentOfAnyColourAndRoughnessMeasuresZero) {
  for_all(60, [] {
    const Scenario scenario(
        small_material("cover: 0", fmt::format("colour: {}, roughness: {}", any_colour(), any_between(0, 1))),
        fmt::format("profiles: {}, lights: {{rings: [0, 10, 50], per_ring: 2}}, {}",
                    any_of({"engine", "published", "forecast", "minmax", "blinn", "coated"}),
                    any_of({"levels: 0", "levels: 2", "framings: 0.2"})));
    RC_ASSERT(scenario.figure("sparkle_pct") == 0.0);
    RC_ASSERT(scenario.figure("sparkle_before_pct") == 0.0);
  });
}

}  // namespace
}  // namespace glint
