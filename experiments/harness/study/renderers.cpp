#include "experiments/harness/study/renderers.h"

#include <cmath>

namespace glint {
namespace {

constexpr double kMostPixels = 4e9;  // in one cell's image

std::vector<std::string> metrics_of(const Experiment& experiment, const Setup& setup, const MaterialSpec& spec) {
  std::vector<std::string> metrics = experiment.metrics;
  if (!experiment.default_metrics) return metrics;
  if (spec.recipe.accent) metrics.emplace_back("stylised_accent_pct");
  if (!setup.moves) return metrics;
  metrics.insert(metrics.end(), {"moving_sparkle_pct", "motion_survival_pct"});
  for (int frame = 1; frame <= setup.scene.motion.frames; ++frame)
    metrics.push_back(fmt::format("sparkle_pct_frame_{}", frame));
  return metrics;
}

}  // namespace

Job::Job(const Experiment& experiment, const JobPlace& place, MapCache& cache)
    : seed(place.seed),
      subject(experiment.material(place.material, place.point, seed), cache),
      chains(chains_of(experiment, subject.spec())),
      conditions(conditions_of(experiment, place)) {
  add_cells(experiment);
}

Job::Job(const Experiment& experiment, const std::function<std::vector<ChainSpec>(const MaterialSpec&)>& choose,
         MapCache& cache)
    : seed(experiment.first_seed()),
      subject(experiment.material(0, 0, seed), cache),
      chains(choose(subject.spec())),
      conditions{experiment.condition(0, 0)} {
  add_cells(experiment);
}

void Job::add_cells(const Experiment& experiment) {
  for (size_t condition = 0; condition < conditions.size(); ++condition) {
    const Setup& setup = conditions[condition].setup;
    thresholds.push_back(threshold_of(subject, conditions[condition]));
    metrics.push_back(metrics_of(experiment, setup, subject.spec()));
    for (size_t region = 0; region < subject.regions().size(); ++region) {
      for (size_t chain = 0; chain < chains.size(); ++chain) {
        for (const Scale& scale : scales_of(experiment, subject.spec(), chains[chain], setup))
          cells.push_back({condition, region, chain, scale});
      }
    }
  }
}

Shot Job::shot(const Cell& cell, const Material& material, bool as_truth) const {
  const Condition& condition = conditions[cell.condition];
  return {material,
          condition.profile,
          condition.setup.scene,
          subject.regions()[cell.region].uv,
          cell.scale,
          thresholds[cell.condition],
          {.skip = condition.setup.skip},
          as_truth,
          subject.regions()[cell.region].name};
}

Renderer Job::renderer(const Cell& cell, const Material& material, Emission glow) const {
  Renderer renderer(shot(cell, material, is_truth(cell)), glow);
  if (const auto pixels = static_cast<double>(renderer.camera().pixels().area()); pixels > kMostPixels) {
    throw InputError("{} at {} is {:.2g} pixels, and the limit is {:.0g}; measure a smaller region",
                     subject.spec().name, describe(cell.scale), pixels, kMostPixels);
  }
  return renderer;
}

Renderer Job::truth(const Cell& cell, const Material& source, Emission glow) const {
  return Renderer(shot(cell, source, true), glow);
}

Buffer<Figure> Job::figures() const {
  std::map<std::string_view, Label> labels;
  const auto label = [&](std::string_view text) { return labels.try_emplace(text, text).first->second; };
  Buffer<Figure> figures;
  for (const Cell& cell : cells) {
    const Condition& condition = conditions[cell.condition];
    FigureKey key = {label(subject.spec().name),
                     label(subject.regions()[cell.region].name),
                     label(subject.chain_name(chains[cell.chain], cell.region)),
                     label(condition.profile.name),
                     {},
                     cell.scale.level,
                     condition.point,
                     cell.scale.mm_per_pixel};
    for (size_t i = 0; i < cell.values.size(); ++i) {
      if (std::isnan(cell.values[i])) continue;
      key.metric = label(metrics[cell.condition][i]);
      figures.push_back({key, seed ? seed : subject.spec().own_seed(cell.region), cell.values[i],
                         thresholds[cell.condition].luminance});
    }
  }
  return figures;
}

}  // namespace glint
