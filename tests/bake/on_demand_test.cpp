// Maps that are drawn on demand must give the very figures of maps that are held whole.
#include "experiments/harness/study/measuring.h"
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

std::vector<double> figures_of(const Experiment& experiment, Holding holding, bool* draws = nullptr) {
  MapCache cache;
  Job job(experiment, JobPlace{}, cache);
  const TexelNeeds needs =
      draws != nullptr ? needs_of_pending(job) : TexelNeeds::everything(job.subject.material().size);
  ChainMaps bakery(job.subject, job.chains, needs, {}, holding);
  if (draws != nullptr) *draws = bakery.source().draw != nullptr;
  measure_pending(job, bakery, [](const Cell&) {});
  std::vector<double> values;
  for (const Cell& cell : job.cells) values.insert(values.end(), cell.values.begin(), cell.values.end());
  return values;
}

std::string any_regions() {
  const std::string flakes = fmt::format("flakes: {{seed: {}, cover: {}, width_mm: {}, roughness: [0.1, 0.4]}}",
                                         any_whole(0, 99), any_between(0.05, 0.7), any_between(0.15, 0.9));
  return any_of(
      {fmt::format("{{rect: [0, 0, 1, 1], {}}}", flakes), fmt::format("{{rect: [0.3, 0.2, 0.8, 0.9], {}}}", flakes),
       fmt::format("{{rect: [0, 0.1, 0.5, 0.6], {}, chain: resolved}}, {{rect: [0.45, 0.5, 1, 1], grain: {{}}}}",
                   flakes)});
}

TEST(OnDemand, GivesTheFiguresOfWholeMaps) {
  for_all(30, [] {
    const std::string yaml = fmt::format(
        "{{material: {{texture: {{size: [{}, {}], window: [0, 0, 1, 1], mm_per_uv: [36, 9]}}, pigment: {{covers: {}}}, "
        "regions: [{}]}}, chains: [{}], profiles: {}, lights: [[20, 0], [40, 100]], {}, "
        "metrics: [mean_luminance, sparkle_pct, {}]}}",
        any_whole(500, 600), any_whole(120, 160), any_of({"window", "regions"}), any_regions(),
        any_of({"nested, box, faceted", "resolved, toksvig", "box", "variance, truth"}),
        any_of({"engine", "published", "[{lod_bias: -0.7, jitter_frames: 2}]"}),
        any_of({"levels: [0, 1]", "levels: [3, 6]", "framings: [0.09, 0.5]", "framings: 0.2, view: 40"}),
        any_of({"flicker_pct", "pixel_error"}));
    RC_LOG() << yaml;
    const Experiment experiment = experiment_from(yaml);
    bool draws = false;
    RC_ASSERT(figures_of(experiment, Holding::kLittle, &draws) == figures_of(experiment, Holding::kEverything));
    RC_ASSERT(draws);
  });
}

TEST(OnDemand, PassesOverSectionsThatHoldNoTexel) {
  const Experiment experiment = experiment_from(
      "{material: {texture: {size: [1500, 1001], window: [0, 0, 1, 1], mm_per_uv: [90, 60.06]}, regions: [{rect: "
      "[0.7959, 0, 0.8677, 0.1357], flakes: {}}]}, chains: variance, levels: [6, 7], metrics: mean_luminance}");
  bool draws = false;
  EXPECT_EQ(figures_of(experiment, Holding::kLittle, &draws), figures_of(experiment, Holding::kEverything));
}

}  // namespace
}  // namespace glint
