#include "experiments/harness/reading/sweep.h"

#include "experiments/harness/reading/profile_spec.h"
#include "experiments/harness/settings/yaml.h"

namespace glintsim {
namespace {

constexpr std::array kExperimentKeys = {"name",    "material", "chains", "profiles", "levels",    "framings",
                                        "metrics", "seeds",    "sweep",  "expect",   "published", "baseline"};
constexpr std::array kMaterialKeys = {"texture", "pigment", "regions", "maps", "decal", "skin", "accent"};

// A resolved profile has every key.
std::vector<Named<KeyOwner>> first_steps() {
  static const Node kProfile = [] {
    Node profile = parse_argument("{}", "profile");
    read_profile(profile);
    return profile;
  }();
  std::vector<Named<KeyOwner>> steps;
  steps.reserve(64);
  for (const std::string_view key : kExperimentKeys) steps.push_back({key, KeyOwner::kExperiment});
  for (const std::string_view key : kSetupKeys) steps.push_back({key, KeyOwner::kExperiment});
  for (const std::string_view key : kMaterialKeys) steps.push_back({key, KeyOwner::kMaterial});
  for (const Node& item : kProfile.items) {
    if (item.key != "name" && item.key != "format") steps.push_back({item.key, KeyOwner::kProfile});
  }
  return steps;
}

std::string_view first_step(std::string_view path) { return path.substr(0, path.find('.')); }

}  // namespace

bool SweepAxis::changes_maps() const { return owner == KeyOwner::kMaterial || fold_name(path) == "storage"; }

RoutedKey route_key(std::string_view key, const Node& blamed) {
  const std::string first = fold_name(first_step(key));
  const std::string rest(key.substr(std::min(key.size(), first_step(key).size() + 1)));
  if (first == "material" && !rest.empty()) return {KeyOwner::kMaterial, rest};
  if ((first == "profile" || first == "profiles") && !rest.empty()) return {KeyOwner::kProfile, rest};
  try {
    return {find_named(first_steps(), first_step(key), "key").value, std::string(key)};
  } catch (const InputError& error) {
    blamed.fail("{}. A recipe's keys are written in full, as in regions.lid.flakes.cover", error.what());
  }
}

void check_takes_effect(std::string_view key, const Node& blamed, const Experiment& experiment) {
  if (fold_name(key).ends_with(".seed") && !experiment.seeds.empty())
    blamed.fail("`seeds` overrides {}; remove one of them", key);
}

void read_sweep(Node& sweep, std::span<const Setting> settings, Experiment& experiment) {
  Fields check(sweep, "sweep");
  std::erase_if(sweep.items, [&](const Node& axis) {
    return std::ranges::any_of(settings, [&](const Setting& setting) {
      return fold_name(route_key(setting.key, setting.value).path) == fold_name(route_key(axis.key, axis).path);
    });
  });
  for (Node& list : sweep.items) {
    auto [owner, path] = route_key(list.key, list);
    const auto is_first_step = [step = fold_name(first_step(path))](std::string_view key) { return key == step; };
    if (owner == KeyOwner::kExperiment && std::ranges::none_of(kSetupKeys, is_first_step)) {
      list.fail("{} cannot be swept; list its values under that key itself", list.key);
    }
    check_takes_effect(list.key, list, experiment);
    if (fold_name(path).ends_with(".chain") && !experiment.chains.empty())
      list.fail("`chains` overrides {}; remove one of them", list.key);
    for (const SweepAxis& earlier : experiment.axes) {
      if (fold_name(earlier.path + '.').starts_with(fold_name(path + '.')))
        list.fail("{} overrides {}; list it first, or remove one", list.key, earlier.key);
    }
    if (!list.is_list() || list.items.empty()) list.fail("{} must be a list of the values to try", list.key);
    SweepAxis axis{list.key, std::move(path), owner, {list.items.begin(), list.items.end()}, {}};
    std::ranges::transform(axis.values, std::back_inserter(axis.labels), to_label);
    std::vector<std::string> sorted = axis.labels;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
      list.fail("{} lists {} twice; remove one, and write decimals with a point", list.key, *twice);
    }
    experiment.axes.push_back(std::move(axis));
  }
}

void check_cell_count(const Experiment& experiment) {
  double cells = 1;
  const auto times = [&](size_t count) { cells *= static_cast<double>(std::max<size_t>(1, count)); };
  for (const SweepAxis& axis : experiment.axes) times(axis.values.size());
  const Node* regions = experiment.materials[0].find("regions");
  for (const size_t count :
       {experiment.materials.size(), experiment.profiles.size(), experiment.chains.size(), experiment.scales.size(),
        experiment.seeds.size(), regions != nullptr ? regions->items.size() : 1}) {
    times(count);
  }
  if (cells <= kMostCells) return;
  const Node* sweep = experiment.document.find("sweep");
  (sweep != nullptr ? *sweep : experiment.document)
      .fail("this is {:.3g} cells, and the limit is {}; sweep fewer values, or split the study", cells, kMostCells);
}

void check_sweep_values(const Experiment& experiment) {
  size_t stride = experiment.point_count();
  for (const SweepAxis& axis : experiment.axes) {
    stride /= axis.values.size();
    const std::vector<Node> setup = {experiment.setup};
    const std::vector<Node>& trees = axis.owner == KeyOwner::kMaterial  ? experiment.materials
                                     : axis.owner == KeyOwner::kProfile ? experiment.profiles
                                                                        : setup;
    for (size_t value = 0; value < axis.values.size(); ++value) {
      for (const Node& tree : trees) {
        Node varied = experiment.at_point(tree, axis.owner, value * stride);
        if (axis.owner == KeyOwner::kMaterial) read_material(varied);
        if (axis.owner == KeyOwner::kProfile) read_profile(varied);
        if (axis.owner == KeyOwner::kExperiment) read_setup(varied);
      }
    }
  }
}

}  // namespace glintsim
