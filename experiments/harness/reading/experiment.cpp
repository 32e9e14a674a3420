#include "experiments/harness/reading/experiment.h"

#include <set>

#include "experiments/harness/reading/profile_spec.h"
#include "experiments/harness/reading/sweep.h"
#include "experiments/harness/settings/locate.h"
#include "experiments/harness/settings/override.h"
#include "experiments/harness/settings/yaml.h"

namespace glintsim {
namespace {

constexpr int kDefaultLevels = 4;
constexpr std::array kDefaultFramings = {0.0625, 0.1, 0.22, 0.333, 0.5, 1.5};

template <class Value>
void read_list(Node* list, Value (*read)(const Node&), std::vector<Value>& values) {
  if (list == nullptr) return;
  for (Node* item : list->as_items()) {
    item->key = list->key;
    Value value = read(*item);
    if (std::ranges::count(values, value) > 0) item->fail("{} lists {} twice; remove one", list->key, item->text);
    values.push_back(std::move(value));
  }
}

void read_scales(Fields& fields, Experiment& experiment) {
  Node* levels = fields.get("levels");
  Node* framings = fields.get("framings");
  experiment.all_levels =
      levels != nullptr && lower_case(to_label(levels->items.size() == 1 ? levels->items.front() : *levels)) == "all";
  if (!experiment.all_levels) read_list(levels, as_level, experiment.scales);
  read_list(framings, as_framing, experiment.scales);
  experiment.default_scales = levels == nullptr && framings == nullptr;
  if (experiment.default_scales) {
    for (int level = 0; level < kDefaultLevels; ++level) experiment.scales.push_back({level});
    for (const double framing : kDefaultFramings) experiment.scales.push_back({.mm_per_pixel = framing});
  }
  if (experiment.scales.empty() && !experiment.all_levels)
    fields.node().fail("there is no level or framing to measure at; list one");
}

void read_seeds(Node* node, Experiment& experiment) {
  if (node == nullptr) return;
  if (node->is_text()) {
    for (int seed = as_whole(*node, {1, 1e6}); seed > 0; --seed) experiment.seeds.push_back(seed);
    std::ranges::reverse(experiment.seeds);
  } else {
    read_list(node, as_seed, experiment.seeds);
  }
}

void read_baseline(Node* node, Experiment& experiment) {
  if (node == nullptr) return;
  if (!node->is_map()) as_text(*node);
  Fields fields(Fields::shorthand(*node, "file"), "baseline");
  fields.number("tolerance", experiment.baseline_tolerance, {0, 1e6});
  fields.number("tolerance_pct", experiment.baseline_tolerance_pct, {0, 100});
  if (const Node* file = fields.get("file")) experiment.baseline = resolve_path(file->source->folder, as_text(*file));
  fields.finish();
}

// Replaces each reference by its mapping, with the settings that belong to it.
template <class Load>
std::vector<Node> load_all(Node& references, KeyOwner owner, std::span<const Setting> settings, const Load& load) {
  std::vector<Node> documents;
  std::set<std::string> names;
  for (const Node* reference : references.as_items()) {
    Node& document = documents.emplace_back(load(*reference));
    for (const Setting& setting : settings) {
      if (const RoutedKey key = route_key(setting.key, setting.value); key.owner == owner)
        set_value(document, key.path, setting.value);
    }
    const Node* name = document.find("name");
    if (!names.insert(name != nullptr ? lower_case(name->text) : "").second) {
      reference->fail("two entries of {} have the same name; give each its own `name`", references.key);
    }
  }
  if (documents.empty()) references.fail("{} is empty; list at least one", references.key);
  return documents;
}

Node load_material(const Node& reference) {
  Node material = load_document(reference, "materials", "material.yaml");
  if (material.find("material") != nullptr) material.fail("this is an experiment, not a material; use `glintsim run`");
  add_default_regions(material);
  return material;
}

}  // namespace

Setting parse_setting(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0)
    throw InputError("--set {}: write it as KEY=VALUE, as in lod_bias=-0.8", text);
  const std::string key(text.substr(0, equals));
  std::string value(text.substr(equals + 1));
  const std::array lists = {"chains", "profiles", "levels", "framings", "metrics", "seeds"};
  const auto is_key = [&](std::string_view name) { return fold_name(key) == name; };
  if (std::ranges::any_of(lists, is_key) && value.find(',') != std::string::npos && value.find_first_of("[{") != 0) {
    value = fmt::format("[{}]", value);
  }
  return {key, parse_argument(value, fmt::format("--set {}", key))};
}

size_t Experiment::point_count() const {
  size_t count = 1;
  for (const SweepAxis& axis : axes) count *= axis.values.size();
  return count;
}

size_t Experiment::value_index(size_t point, size_t axis) const {
  for (size_t later = axis + 1; later < axes.size(); ++later) point /= axes[later].values.size();
  return point % axes[axis].values.size();
}

Node Experiment::at_point(Node tree, KeyOwner owner, size_t point) const {
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].owner == owner) set_value(tree, axes[axis].path, axes[axis].values[value_index(point, axis)]);
  }
  return tree;
}

Node experiment_on(const Node& material) {
  Node document = material.derived(Node::Kind::kMap);
  document.put("name", material.derived(Node::Kind::kText, "Sparkle share"));
  document.put("material", material);
  return document;
}

Experiment read_experiment(const Node& reference, std::span<const Setting> settings) {
  Experiment experiment;
  Node& document = experiment.document = load_document(reference, "experiments", "experiment.yaml");
  for (const Setting& setting : settings) {
    if (const RoutedKey key = route_key(setting.key, setting.value); key.owner == KeyOwner::kExperiment)
      set_value(document, key.path, setting.value);
  }
  if (document.find("material") == nullptr &&
      (document.find("regions") != nullptr || document.find("maps") != nullptr)) {
    document.fail("this is a material, not an experiment; use `glintsim measure`, or name it under `material:`");
  }
  Fields fields(document, "an experiment");
  fields.format_version();
  experiment.name = as_text(fields.text_or("name", "experiment"));
  Node* materials = fields.get("material");
  Node& profiles = fields.text_or("profiles", "engine");
  read_list(fields.get("chains"), as_chain, experiment.chains);
  read_scales(fields, experiment);
  read_list(fields.get("metrics"), as_metric, experiment.metrics);
  experiment.default_metrics = experiment.metrics.empty();
  if (experiment.default_metrics) experiment.metrics = {"sparkle_pct", "sparkle_before_pct"};
  read_seeds(fields.get("seeds"), experiment);
  experiment.setup = document.derived(Node::Kind::kMap);
  for (const std::string_view key : kSetupKeys) {
    if (const Node* node = fields.get(key)) experiment.setup.put(key, *node);
  }
  Node* sweep = fields.get("sweep");
  if (Node* expect = fields.get("expect")) experiment.expectations = read_expectations(*expect);
  if (Node* published = fields.get("published"); published != nullptr && !is_off(*published)) {
    experiment.published = read_published(document.put("published", load_document(*published, "published")));
  }
  read_baseline(fields.get("baseline"), experiment);
  fields.finish();
  if (materials == nullptr) document.fail("this experiment has no material; add one, as in `material: lid`");

  experiment.materials = load_all(*materials, KeyOwner::kMaterial, settings, load_material);
  experiment.profiles = load_all(profiles, KeyOwner::kProfile, settings, load_profile);
  if (sweep != nullptr) read_sweep(*sweep, settings, experiment);
  for (const Setting& setting : settings) check_takes_effect(setting.key, setting.value, experiment);
  check_cell_count(experiment);
  check_sweep_values(experiment);
  return experiment;
}

}  // namespace glintsim
