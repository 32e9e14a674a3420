// The keys that `--set` and `sweep` take, and the sweep itself.
#include <set>

#include "experiments/harness/config/document.h"
#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

constexpr std::array kExperimentKeys = {"name",      "material", "chains", "profiles",  "levels",
                                        "framings",  "metrics",  "seeds",  "sweep",     "expect",
                                        "published", "baseline", "plot",   "conditions"};
constexpr std::array kMaterialKeys = {"texture", "pigment", "regions", "maps", "decal", "skin", "accent"};

// A resolved profile has every key.
std::vector<Named<KeyOwner>> first_steps() {
  static const Node kProfile = [] {
    Node profile = parse_argument("{upscaler: fsr2}", "profile");
    read_profile(profile);
    return profile;
  }();
  std::vector<Named<KeyOwner>> steps;
  steps.reserve(64);
  for (const std::string_view key : kExperimentKeys) steps.push_back({key, KeyOwner::kExperiment});
  for (const std::string_view key : kPointKeys) steps.push_back({key, KeyOwner::kExperiment});
  for (const std::string_view key : kMaterialKeys) steps.push_back({key, KeyOwner::kMaterial});
  for (const Node& item : kProfile.items) {
    if (item.key != "name" && item.key != "format") steps.push_back({item.key, KeyOwner::kProfile});
  }
  return steps;
}

std::string_view first_step(std::string_view path) { return path.substr(0, path.find('.')); }

// A study's own copy of its settings names its files afresh, and keeps the old names as labels.
std::pair<std::string, Node> labelled(const Node& item) {
  const Node* label = item.find("label");
  const Node* value = item.find("value");
  return label != nullptr && value != nullptr ? std::pair(as_text(*label), *value) : std::pair(to_label(item), item);
}

// A plain value that has been given keys stands for one of them, unless that is given too or it meant "off".
bool still_counts(const Node& node) {
  if (!node.is_map()) return node.is_text();
  const auto has = [&](const char* key) { return node.find(key) != nullptr; };
  return !node.text.empty() && !is_off(node.derived(Node::Kind::kText, node.text)) &&
         std::ranges::none_of(std::array{"file", "shape", "mesh", "rig", "probe"}, has);
}

// How many plain values of each layer a tree holds.
std::vector<size_t> count_by_layer(const Node& tree, const Document& document) {
  std::vector<size_t> counts(document.layers.size() + 1);
  for_each_node(tree, [&](const Node& node) { counts.at(node.layer) += still_counts(node) ? 1 : 0; });
  return counts;
}

// Returns the name of a layer that has lost a value by it, if any has.
std::optional<std::string> lay_over(Node& tree, const RoutedKey& key, const Node& value, const Document& document) {
  const std::vector<size_t> before = count_by_layer(tree, document);
  set_value(tree, key.path_in_point(), value);
  const std::vector<size_t> after = count_by_layer(tree, document);
  for (size_t layer = 1; layer < before.size(); ++layer) {
    if (after[layer] < before[layer]) return document.layers[layer - 1];
  }
  return std::nullopt;
}

// Whether each value would undo a setting, and the settings would leave nothing of it.
bool is_fixed(const SweptValues& axis, std::span<const Setting> settings, const Document& document) {
  const Node first = document.at(0, 0);
  bool undoes = false;
  for (const Node& value : axis.values) {
    Node tree = first;
    undoes = lay_over(tree, axis.key, value, document).value_or("").starts_with("--set") || undoes;
    for (const Setting& setting : settings) {
      if (setting.value.layer > 0)
        set_value(tree, route_key(setting.key, setting.value).path_in_point(), setting.value);
    }
    if (count_by_layer(tree, document)[value.layer] > 0) return false;
  }
  return undoes;
}

std::pair<SweepAxis, SweptValues> read_axis(const Node& list, Document& document) {
  SweptValues swept = {route_key(list.key, list), {}};
  if (!swept.key.is_in_point()) list.fail("{} cannot be swept; list its values under that key itself", list.key);
  if (!list.is_list() || list.items.empty()) list.fail("{} must be a list of the values to try", list.key);
  // A mesh gives the material its scale.
  const bool has_meshes = first_step(swept.key.path) == "lid" && swept.key.path != "lid.radius_mm";
  SweepAxis axis = {list.key, {}, swept.key.owner == KeyOwner::kMaterial || has_meshes};
  std::set<std::string> seen;
  for (const Node& item : list.items) {
    std::tie(axis.labels.emplace_back(), swept.values.emplace_back()) = labelled(item);
    if (!seen.insert(axis.labels.back()).second)
      list.fail("{} lists {} twice; remove one, and write decimals with a point", list.key, axis.labels.back());
  }
  add_layer("the sweep of " + list.key, swept.values, document);
  return {std::move(axis), std::move(swept)};
}

}  // namespace

bool RoutedKey::is_in_point() const {
  return owner != KeyOwner::kExperiment || std::ranges::contains(kPointKeys, fold_name(first_step(path)), fold_name);
}

std::string RoutedKey::path_in_point() const {
  return (owner == KeyOwner::kMaterial ? "material." : owner == KeyOwner::kProfile ? "profiles.*." : "") + path;
}

RoutedKey route_key(std::string_view key, const Node& blamed) {
  const std::string first = fold_name(first_step(key));
  const std::string rest(key.substr(std::min(key.size(), first_step(key).size() + 1)));
  if (first == "material" && !rest.empty()) return {KeyOwner::kMaterial, rest};
  if ((first == "profile" || first == "profiles") && !rest.empty()) {
    if (fold_name(first_step(rest)) == "base")
      blamed.fail(
          "a profile's base cannot be set or swept, as its own keys lie over it; name that profile in `profiles` or "
          "--profiles");
    return {KeyOwner::kProfile, rest};
  }
  try {
    return {find_named(first_steps(), first_step(key), "key").value, std::string(key)};
  } catch (const InputError& error) {
    blamed.fail("{}. A recipe's keys are written in full, as in regions.lid.flakes.cover", error.what());
  }
}

Node Document::at(size_t material, size_t point) const {
  Node tree = shared;
  tree.put("material", materials[material]);
  for (size_t axis = 0; axis < swept.size(); ++axis) {
    const Node& value = swept[axis].values[sweep.value_index(point, axis)];
    if (const std::optional<std::string> undone = lay_over(tree, swept[axis].key, value, *this))
      value.fail("the sweep of {} overrides {}; remove one, or if both are swept, list the wider key first",
                 sweep.axes[axis].key, *undone);
  }
  return tree;
}

std::vector<size_t> Document::points_of_each_value() const {
  std::vector<size_t> points = {0};
  size_t stride = 1;
  for (auto axis = swept.rbegin(); axis != swept.rend(); stride *= axis++->values.size()) {
    for (size_t value = 1; value < axis->values.size(); ++value) points.push_back(value * stride);
  }
  return points;
}

void add_layer(std::string name, std::span<Node> values, Document& document) {
  document.layers.push_back(std::move(name));
  for (Node& value : values)
    for_each_node(value, [&](Node& node) { node.layer = static_cast<int>(document.layers.size()); });
}

void add_axis(const Node& list, Document& document) {
  std::tie(document.sweep.axes.emplace_back(), document.swept.emplace_back()) = read_axis(list, document);
}

void read_sweep(Node& sweep, std::span<const Setting> settings, Document& document) {
  const Fields is_mapping(sweep, "sweep");
  for (const Node& list : sweep.items) {
    auto [axis, swept] = read_axis(list, document);
    if (is_fixed(swept, settings, document)) continue;
    document.sweep.axes.push_back(std::move(axis));
    document.swept.push_back(std::move(swept));
  }
}

}  // namespace glint
