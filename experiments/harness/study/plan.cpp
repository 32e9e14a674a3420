#include "experiments/harness/study/plan.h"

#include "experiments/harness/study/loaded_material.h"
#include "sim/core/call.h"

namespace glint {
namespace {

constexpr size_t kMostPointsPerJob = 256;

size_t seed_count(const Experiment& experiment) { return std::max<size_t>(1, experiment.seeds.size()); }

size_t part_count(const Experiment& experiment) {
  return (experiment.sweep.combinations(false) + kMostPointsPerJob - 1) / kMostPointsPerJob;
}

double count_cells(const Experiment& experiment, const MaterialSpec& spec, const Setup& setup) {
  size_t scales = 0;
  for (const ChainSpec& chain : chains_of(experiment, spec)) scales += scales_of(experiment, spec, chain, setup).size();
  return static_cast<double>(scales * std::max<size_t>(1, spec.regions.size()) * experiment.profile_count) *
         static_cast<double>(experiment.sweep.combinations(false)) * static_cast<double>(seed_count(experiment));
}

}  // namespace

size_t count_jobs(const Experiment& experiment) {
  return experiment.material_count * experiment.sweep.combinations(true) * part_count(experiment) *
         seed_count(experiment);
}

JobPlace place_of_job(const Experiment& experiment, size_t job) {
  JobPlace place;
  if (!experiment.seeds.empty()) place.seed = experiment.seeds[job % seed_count(experiment)];
  job /= seed_count(experiment);
  place.part = job % part_count(experiment);
  job /= part_count(experiment);
  place.point = experiment.sweep.point_of(true, job % experiment.sweep.combinations(true));
  place.material = job / experiment.sweep.combinations(true);
  return place;
}

std::vector<Condition> conditions_of(const Experiment& experiment, const JobPlace& place) {
  std::vector<Condition> conditions;
  const size_t first = place.part * kMostPointsPerJob;
  for (size_t index = first; index < std::min(first + kMostPointsPerJob, experiment.sweep.combinations(false));
       ++index) {
    for (size_t profile = 0; profile < experiment.profile_count; ++profile)
      conditions.push_back(experiment.condition(profile, place.point + experiment.sweep.point_of(false, index)));
  }
  return conditions;
}

std::vector<ChainSpec> chains_of(const Experiment& experiment, const MaterialSpec& spec) {
  if (experiment.chains.empty()) return {default_chain(spec)};
  if (!spec.maps && std::ranges::count(experiment.chains, ChainSpec::Kind::kStored, &ChainSpec::kind) > 0)
    throw InputError("{} is a recipe, and has no stored chain; choose one such as nested", spec.name);
  return experiment.chains;
}

std::vector<Scale> scales_of(const Experiment& experiment, const MaterialSpec& spec, const ChainSpec& chain,
                             const Setup& setup) {
  const bool curved = setup.scene.lid.form != Lid::Form::kFlat;
  const int levels = level_count(spec, chain);
  std::vector<Scale> scales;
  for (int level = 0; experiment.all_levels && level < levels; ++level) scales.push_back({level});
  scales.insert(scales.end(), experiment.scales.begin(), experiment.scales.end());
  if (experiment.default_scales)
    std::erase_if(scales, [&](const Scale& scale) {
      return scale.by_level() && (curved || setup.moves || !setup.shows_levels || scale.level >= levels);
    });
  for (const Scale& scale : scales) {
    if (scale.by_level() && curved)
      throw InputError("{}: a curved lid's texels are not pixels; give framings and no levels", setup.lid_place);
    if (scale.by_level() && !setup.shows_levels)
      throw InputError("under an upscaler or coarse shading, texels are not pixels; give framings and no levels");
    if (scale.level < levels) continue;
    throw InputError("{} has levels 0 to {}, and no level {}; {}", spec.name, levels - 1, scale.level,
                     scale.level < spec.recipe.size.full_levels() ? "make the missing ones with --chains box"
                                                                  : "ask for one of those");
  }
  return scales;
}

size_t check_limits(const Experiment& experiment) {
  const size_t variants = experiment.sweep.combinations(true);
  const Setup setup = experiment.condition(0, 0).setup;
  const auto cells_of_first = [&](size_t material) {
    return count_cells(experiment, experiment.material(material, 0, experiment.first_seed()), setup);
  };
  // Reading a long sweep takes a while, and most that are too long show it at once.
  constexpr size_t kQuickVariants = 1000;
  double cells = 0;
  for (size_t material = 0; variants > kQuickVariants && material < experiment.material_count; ++material)
    cells += cells_of_first(material) * static_cast<double>(variants);
  if (cells > kMostCells) refuse_cell_count(experiment, cells);
  cells = 0;
  std::pair<double, size_t> largest;
  for (size_t index = 0; index < experiment.material_count * variants; ++index) {
    stop_if_cancelled();
    const MaterialSpec spec = experiment.material(index / variants, experiment.sweep.point_of(true, index % variants),
                                                  experiment.first_seed());
    cells += count_cells(experiment, spec, setup);
    if (cells > kMostCells) refuse_cell_count(experiment, cells);
    within_budget("measuring " + spec.name, [&] { require_memory(spec.least_bytes()); });
    if (spec.least_bytes() > largest.first) largest = {spec.least_bytes(), index};
  }
  return largest.second * part_count(experiment) * seed_count(experiment);
}

}  // namespace glint
