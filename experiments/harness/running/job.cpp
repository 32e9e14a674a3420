#include "experiments/harness/running/job.h"

#include "experiments/harness/reading/profile_spec.h"
#include "sim/metrics/metrics.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

constexpr double kMostPixels = 4e9;  // in one cell's image

constexpr size_t kMostPointsPerBake = 256;

size_t seed_count(const Experiment& experiment) { return std::max<size_t>(1, experiment.seeds.size()); }

// How many ways the axes of one kind combine.
size_t combinations(const Experiment& experiment, bool changing_maps) {
  size_t count = 1;
  for (const SweepAxis& axis : experiment.axes) count *= axis.changes_maps() == changing_maps ? axis.values.size() : 1;
  return count;
}

// The point at which the axes of one kind take their `index`th combination, and the others their first values.
size_t point_of(const Experiment& experiment, bool changing_maps, size_t index) {
  size_t point = 0;
  size_t stride = 1;
  for (auto axis = experiment.axes.rbegin(); axis != experiment.axes.rend(); stride *= axis++->values.size()) {
    if (axis->changes_maps() != changing_maps) continue;
    point += index % axis->values.size() * stride;
    index /= axis->values.size();
  }
  return point;
}

// A long sweep of profiles or scenes is cut into parts, each with its own bake, so that memory does not grow with it.
size_t part_count(const Experiment& experiment) {
  return (combinations(experiment, false) + kMostPointsPerBake - 1) / kMostPointsPerBake;
}

// Jobs are numbered by material, by the values that change its maps, by part, and by seed.
size_t first_point(const Experiment& experiment, size_t job) {
  return point_of(experiment, true,
                  job / seed_count(experiment) / part_count(experiment) % combinations(experiment, true));
}

MaterialSpec seeded(Node& material, std::optional<uint64_t> seed) {
  MaterialSpec spec = read_material(material);
  if (seed && spec.maps)
    material.fail("maps have their flakes already, so seeds would repeat one figure; remove `seeds`");
  if (seed) spec.reseed(*seed);
  return spec;
}

bool counts_flakes(const std::string& metric) { return metric == kCatalogueFlakes || metric == kDrawnFlakes; }

std::vector<std::string> simulated(std::vector<std::string> metrics) {
  std::erase_if(metrics, counts_flakes);
  return metrics;
}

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

size_t Job::count(const Experiment& experiment) {
  return experiment.materials.size() * combinations(experiment, true) * part_count(experiment) * seed_count(experiment);
}

Job::Job(const Experiment& experiment, size_t index, MapCache& cache, const MemoryBudget& budget)
    : seed_(experiment.seeds.empty() ? std::nullopt : std::optional(experiment.seeds[index % seed_count(experiment)])),
      resolved_material_(
          experiment.at_point(experiment.materials[index / (count(experiment) / experiment.materials.size())],
                              KeyOwner::kMaterial, first_point(experiment, index))),
      subject_(seeded(resolved_material_, seed_), cache, budget),
      needs_(subject_.material().size) {
  for (const std::string& name : experiment.chains) choices_.push_back(subject_.choose(name));
  if (choices_.empty()) choices_.push_back(subject_.choose({}));
  add_conditions(experiment, index);
  for (size_t condition = 0; condition < conditions_.size(); ++condition) add_cells(experiment, condition);
}

bool Job::reads(const Path& file) const {
  bool found = false;
  std::error_code absent;
  for_each_node(resolved_material_, [&](const Node& node) {
    for (const Path& own : node.files) found = found || std::filesystem::equivalent(own, file, absent);
  });
  return found;
}

std::optional<uint64_t> Job::seed(size_t region) const { return seed_ ? seed_ : subject_.spec().own_seed(region); }

void Job::add_conditions(const Experiment& experiment, size_t job) {
  const size_t first = job / seed_count(experiment) % part_count(experiment) * kMostPointsPerBake;
  for (size_t index = first; index < std::min(first + kMostPointsPerBake, combinations(experiment, false)); ++index) {
    const size_t point = first_point(experiment, job) + point_of(experiment, false, index);
    for (const Node& profile : experiment.profiles) {
      Condition& condition = conditions_.emplace_back();
      condition.point = static_cast<uint32_t>(point);
      condition.resolved = {experiment.at_point(profile, KeyOwner::kProfile, point),
                            experiment.at_point(experiment.setup, KeyOwner::kExperiment, point)};
      condition.profile = read_profile(condition.resolved[0]);
      condition.setup = read_setup(condition.resolved[1]);
      condition.threshold = find_threshold(subject_.pigment(), subject_.material().decal, condition.profile.lighting);
      condition.threshold.luminance = condition.setup.threshold.value_or(condition.threshold.luminance);
      condition.metrics = metrics_of(experiment, condition.setup, subject_.spec());
    }
  }
}

void Job::add_cells(const Experiment& experiment, size_t condition) {
  const Setup& setup = conditions_[condition].setup;
  const bool curved = setup.scene.lid.form != Lid::Form::kFlat;
  for (size_t region = 0; region < subject_.regions().size(); ++region) {
    for (size_t choice = 0; choice < choices_.size(); ++choice) {
      const int level_count = subject_.level_count(choices_[choice]);
      std::vector<Scale> scales;
      for (int level = 0; experiment.all_levels && level < level_count; ++level) scales.push_back({level});
      scales.insert(scales.end(), experiment.scales.begin(), experiment.scales.end());
      for (const Scale& scale : scales) {
        if (scale.by_level() && experiment.default_scales && (curved || setup.moves || scale.level >= level_count))
          continue;
        if (scale.by_level() && curved) {
          conditions_[condition].resolved[1].find("lid")->fail(
              "a curved lid's texels are not pixels; give framings and no levels");
        }
        if (scale.level >= level_count) {
          throw InputError(
              "{} has levels 0 to {}, and no level {}{}", subject_.spec().name, level_count - 1, scale.level,
              scale.level < subject_.material().size.full_levels() ? "; make the missing ones with --chains box"
                                                                   : "; ask for one of those");
        }
        cells_.push_back({condition, region, choice, scale});
      }
    }
  }
}

Shot Job::shot(const Cell& cell, const Material& material) const {
  const Condition& condition = conditions_[cell.condition];
  return {material,   condition.profile,   condition.setup.scene,         subject_.regions()[cell.region].uv,
          cell.scale, condition.threshold, {.skip = condition.setup.skip}};
}

double Job::plan() {
  size_t thread_bytes = 0;
  bool pending = false;
  for (const Cell& cell : cells_) {
    if (!cell.values.empty()) continue;
    pending = true;
    const Shot planned = shot(cell, subject_.material());
    if (const auto pixels = static_cast<double>(planned.camera().pixels().area()); pixels > kMostPixels) {
      throw InputError("{} at {} is {:.2g} pixels, and the limit is {:.0g}; measure a smaller region",
                       subject_.spec().name, describe(cell.scale), pixels, kMostPixels);
    }
    thread_bytes =
        std::max(thread_bytes, plan_measurement(planned, simulated(conditions_[cell.condition].metrics), needs_));
  }
  return pending ? bake_bytes(needs_) + static_cast<double>(thread_bytes * thread_count()) : 0;
}

std::vector<double> Job::measure_cell(const Cell& cell, const Baked& baked) const {
  const std::vector<std::string>& metrics = conditions_[cell.condition].metrics;
  Figures figures = glintsim::measure(shot(cell, baked.materials[cell.choice]), simulated(metrics));
  if (std::ranges::any_of(metrics, counts_flakes)) {
    if (subject_.spec().maps)
      throw InputError("{} and {} count a recipe's flakes; for maps, use `flakes`", kCatalogueFlakes, kDrawnFlakes);
    const Catalogue& catalogue = baked.baker.value().catalogue();
    const Chain& chain = find_chain(subject_.chain_name(choices_[cell.choice], cell.region));
    const auto select = (chain.select != nullptr ? chain : find_chain("nested")).select;
    if (wants(metrics, kDrawnFlakes) && !cell.scale.by_level())
      throw InputError("{} is counted by level; give levels and no framings", kDrawnFlakes);
    figures.emplace(kCatalogueFlakes, catalogue.patches[cell.region].flakes.size());
    figures.emplace(kDrawnFlakes,
                    select(catalogue, chain.select != nullptr ? std::max(0, cell.scale.level) : 0)[cell.region].size());
  }
  std::vector<double> values(metrics.size());
  std::ranges::transform(metrics, values.begin(), [&](const std::string& metric) { return figures.at(metric); });
  return values;
}

void Job::measure(const std::function<void(const Cell&)>& done) {
  // Chains that keep level 0 as it is share that level's figures.
  std::vector<std::vector<Cell*>> twins;
  std::map<std::pair<size_t, size_t>, size_t> top_level_twins;
  for (Cell& cell : cells_) {
    if (!cell.values.empty()) continue;
    const ChainChoice& choice = choices_[cell.choice];
    const bool shared = cell.scale.level == 0 && !subject_.spec().maps && !choice.regions_choose &&
                        choice.chain->top_planes == 0 &&
                        conditions_[cell.condition].profile.filtering.dropped_mips == 0;
    const size_t group =
        shared ? top_level_twins.try_emplace({cell.condition, cell.region}, twins.size()).first->second : twins.size();
    (group < twins.size() ? twins[group] : twins.emplace_back()).push_back(&cell);
  }
  if (twins.empty()) return;
  const Baked baked = bake(needs_);
  parallel_for(twins.size(), [&](size_t group) {
    const std::vector<double> values = measure_cell(*twins[group][0], baked);
    for (Cell* cell : twins[group]) {
      cell->values = values;
      done(*cell);
    }
  });
}

std::vector<Figure> Job::figures() const {
  std::vector<Figure> figures;
  const Label material(subject_.spec().name);
  for (const Cell& cell : cells_) {
    const Condition& condition = conditions_[cell.condition];
    FigureKey key = {material,
                     Label(subject_.regions()[cell.region].name),
                     Label(subject_.chain_name(choices_[cell.choice], cell.region)),
                     Label(condition.profile.name),
                     material,
                     cell.scale.level,
                     condition.point,
                     cell.scale.mm_per_pixel};
    for (size_t i = 0; i < cell.values.size(); ++i) {
      key.metric = Label(condition.metrics[i]);
      figures.push_back({key, seed(cell.region), cell.values[i], condition.threshold.luminance});
    }
  }

  return figures;
}

}  // namespace glintsim
