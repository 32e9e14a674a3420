#include "experiments/harness/study/plan.h"

#include "sim/core/call.h"

namespace glint {
namespace {

constexpr size_t kMostPointsPerJob = 256;  // so that memory does not grow with a long sweep
constexpr int kDefaultLevels = 4;
constexpr std::array kDefaultFramings = {0.0625, 0.1, 0.22, 0.333, 0.5, 1.5};

size_t seed_count(const Experiment& experiment) { return std::max<size_t>(1, experiment.seeds.size()); }

size_t part_count(const Experiment& experiment) {
  return (experiment.sweep.combinations(false) + kMostPointsPerJob - 1) / kMostPointsPerJob;
}

std::vector<std::string> metrics_of(const Configuration& configuration, const Setup& setup) {
  if (!configuration.metrics.empty()) return configuration.metrics;
  std::vector<std::string> metrics = default_metrics();
  if (configuration.material->has_accent()) metrics.emplace_back("stylised_accent_pct");
  if (!setup.moves) return metrics;
  metrics.insert(metrics.end(), {"moving_sparkle_pct", "motion_survival_pct"});
  for (int frame = 1; frame <= setup.scene.motion.frames; ++frame)
    metrics.push_back(fmt::format("sparkle_pct_frame_{}", frame));
  return metrics;
}

std::vector<Scale> scales_of(const Configuration& configuration, const ChainSpec& chain, const Setup& setup) {
  const MaterialSpec& spec = *configuration.material;
  const bool curved = setup.scene.lid.form != Lid::Form::kFlat;
  const int levels = level_count(spec, chain);
  std::vector<Scale> scales;
  for (int level = 0; configuration.all_levels && level < levels; ++level) scales.push_back({level});
  scales.append_range(configuration.scales);
  if (scales.empty()) scales = setup.condition.framings;
  if (scales.empty()) {
    const bool has_levels = !curved && !setup.moves && setup.profile.can_show_levels();
    for (int level = 0; has_levels && level < std::min(levels, kDefaultLevels); ++level) scales.push_back({level});
    for (const double framing : kDefaultFramings) scales.push_back({.mm_per_pixel = framing});
  }
  for (const Scale& scale : scales) {
    if (scale.by_level() && curved)
      throw InputError("a curved lid's texels are not pixels; give framings and no levels");
    if (scale.by_level() && !setup.profile.can_show_levels())
      throw InputError("under an upscaler or coarse shading, texels are not pixels; give framings and no levels");
    if (scale.level < levels) continue;
    throw InputError(
        "{} has levels 0 to {}, and no level {}; {}", spec.name, levels - 1, scale.level,
        scale.level < spec.size.full_levels() ? "make the missing ones with --chains box" : "ask for one of those");
  }
  return scales;
}

// Of all the points and seeds that have this material, as far as the first of them tells.
double count_cells(const Experiment& experiment, const Configuration& first) {
  size_t cells = 0;
  for (const auto& setup : first.setups) {
    for (const ChainSpec& chain : chains_of(first)) cells += scales_of(first, chain, *setup).size();
  }
  return static_cast<double>(cells * first.material->region_count()) *
         static_cast<double>(experiment.sweep.combinations(false)) * static_cast<double>(seed_count(experiment));
}

}  // namespace

std::vector<ChainSpec> chains_of(const Configuration& configuration) {
  const MaterialSpec& spec = *configuration.material;
  if (configuration.chains.empty()) return {default_chain(spec)};
  if (spec.recipe() != nullptr &&
      std::ranges::contains(configuration.chains, ChainSpec::Kind::kStored, &ChainSpec::kind))
    throw InputError("{} is a recipe, and has no stored chain; choose one such as nested", spec.name);
  return configuration.chains;
}

std::vector<Cell> cells_of(const Configuration& configuration) {
  if (configuration.repeats_a_framing())
    throw InputError(
        "two cameras have one framing from different distances; sweep camera.distance_m to tell them apart");
  std::vector<std::shared_ptr<const ChainSpec>> chains;
  for (const ChainSpec& chain : chains_of(configuration)) chains.push_back(std::make_shared<const ChainSpec>(chain));
  std::vector<Cell> cells;
  for (const auto& setup : configuration.setups) {
    const auto metrics = std::make_shared<const std::vector<std::string>>(metrics_of(configuration, *setup));
    for (size_t region = 0; region < configuration.material->region_count(); ++region) {
      for (const auto& chain : chains) {
        for (const Scale& scale : scales_of(configuration, *chain, *setup))
          cells.push_back({configuration.material, chain, setup, metrics, region, scale});
      }
    }
  }
  return cells;
}

size_t count_jobs(const Experiment& experiment) {
  return experiment.material_count * experiment.sweep.combinations(true) * part_count(experiment) *
         seed_count(experiment);
}

Job plan_job(const Experiment& experiment, size_t index) {
  const Sweep& sweep = experiment.sweep;
  const std::optional<uint64_t> seed =
      experiment.seeds.empty() ? std::nullopt : std::optional(experiment.seeds[index % seed_count(experiment)]);
  const size_t first = index / seed_count(experiment) % part_count(experiment) * kMostPointsPerJob;
  const size_t variant = index / seed_count(experiment) / part_count(experiment);
  Job job;
  for (size_t other = first; other < std::min(first + kMostPointsPerJob, sweep.combinations(false)); ++other) {
    const size_t point = sweep.point_of(true, variant % sweep.combinations(true)) + sweep.point_of(false, other);
    Configuration configuration = experiment.configuration(variant / sweep.combinations(true), point, seed);
    std::ranges::move(cells_of(configuration), std::back_inserter(job.cells));
    job.points.resize(job.cells.size(), point);
    if (other == first) job.first = std::move(configuration);
  }
  return job;
}

size_t check_limits(const Experiment& experiment) {
  const size_t variants = experiment.sweep.combinations(true);
  const auto first_of = [&](size_t index) {
    return experiment.configuration(index / variants, experiment.sweep.point_of(true, index % variants),
                                    experiment.first_seed());
  };
  // Reading a long sweep takes a while, and most that are too long show it at once.
  constexpr size_t kQuickVariants = 1000;
  double cells = 0;
  for (size_t material = 0; variants > kQuickVariants && material < experiment.material_count; ++material)
    cells += count_cells(experiment, first_of(material * variants)) * static_cast<double>(variants);
  if (cells > kMostCells) refuse_cell_count(experiment, cells);

  cells = 0;
  std::pair<double, size_t> largest;
  for (size_t index = 0; index < experiment.material_count * variants; ++index) {
    stop_if_cancelled();
    const Configuration first = first_of(index);
    cells += count_cells(experiment, first);
    if (cells > kMostCells) refuse_cell_count(experiment, cells);
    const double bytes = first.material->least_bytes();
    within_budget("measuring " + first.material->name, [&] { require_memory(bytes); });
    if (bytes > largest.first) largest = {bytes, index};
  }
  return largest.second * part_count(experiment) * seed_count(experiment);
}

}  // namespace glint
