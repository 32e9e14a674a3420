// The keys that `--set` and `sweep` take, and the sweep itself.
#include <set>

#include "experiments/harness/config/document.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {
namespace {

constexpr std::array kExperimentKeys = {"name",  "material", "chains", "profiles",  "levels",   "framings", "metrics",
                                        "seeds", "sweep",    "expect", "published", "baseline", "plot",     "camera"};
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
  for (const std::string_view key : kSetupKeys) steps.push_back({key, KeyOwner::kExperiment});
  for (const std::string_view key : kMaterialKeys) steps.push_back({key, KeyOwner::kMaterial});
  for (const Node& item : kProfile.items) {
    if (item.key != "name" && item.key != "format") steps.push_back({item.key, KeyOwner::kProfile});
  }
  return steps;
}

std::string_view first_step(std::string_view path) { return path.substr(0, path.find('.')); }

// A value's place in one spelling, whatever names, indices, stars or aliases led there. Each step ends in a dot.
using Places = std::set<std::string>;

// Where a key puts its value, in every tree that it applies to.
Places places_of(const RoutedKey& key, const Node& blamed, const Document& document) {
  Places places;
  const std::span<const Node> trees = document.trees(key.owner);
  for (size_t i = 0; i < trees.size(); ++i) {
    Node tree = document.at_point(trees[i], key.owner, 0);
    for (const std::string& place : set_value(tree, key.path, blamed))
      places.insert(fmt::format("{}.{}.{}", static_cast<int>(key.owner), i, place));
  }
  return places;
}

// The places below those that a value speaks of. A plain value also stands for a mapping's file or shape, and one that
// switches a stage off speaks of all its keys.
void add_stated(const std::string& place, const Node& value, Places& stated) {
  size_t index = 0;
  for (const Node& item : value.items)
    add_stated(place + (value.is_map() ? fold_key(item.key) : std::to_string(index++)) + '.', item, stated);
  if (!value.is_text()) return;
  stated.insert({place, place + "file.", place + "shape."});
  if (is_off(value)) stated.insert(place + '*');
}

bool states(const Places& stated, const std::string& place) {
  const auto below = stated.lower_bound(place);
  if (below != stated.end() && below->starts_with(place)) return true;
  for (size_t dot = place.find('.'); dot != std::string::npos; dot = place.find('.', dot + 1)) {
    if (stated.contains(place.substr(0, dot + 1) + '*')) return true;
  }
  return false;
}

struct Claim {
  std::string key;
  Places places;
  Places stated;

  Claim(std::string written, const RoutedKey& routed, std::span<const Node> values, const Document& document)
      : key(std::move(written)), places(places_of(routed, values[0], document)), stated(places) {
    for (const std::string& place : places) {
      for (const Node& value : values) add_stated(place, value, stated);
    }
  }
  // How many of its places would undo something that an earlier claim says.
  size_t undoes(const Claim& earlier) const {
    return std::ranges::count_if(places, [&](const std::string& place) { return states(earlier.stated, place); });
  }
};

// A study's own copy of its settings names its files afresh, and keeps the old names as labels.
std::pair<std::string, Node> labelled(const Node& item) {
  const Node* label = item.find("label");
  const Node* value = item.find("value");
  return label != nullptr && value != nullptr ? std::pair(as_text(*label), *value) : std::pair(to_label(item), item);
}

// Whether the settings fix all that the axis would vary.
bool is_fixed(const Node& list, const Claim& axis, std::span<const Claim> settings) {
  Places fixed;
  for (const Claim& setting : settings) {
    fixed.insert(setting.stated.begin(), setting.stated.end());
  }
  if (std::ranges::includes(fixed, axis.places)) return true;
  for (const Claim& setting : settings) {
    if (axis.undoes(setting) > 0)
      list.fail("the sweep of {} overrides --set {}; set all that it sweeps, or change the sweep", axis.key,
                setting.key);
  }
  return false;
}

}  // namespace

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

Node Document::at_point(Node tree, KeyOwner owner, size_t point) const {
  for (size_t axis = 0; axis < swept.size(); ++axis) {
    if (swept[axis].key.owner == owner)
      set_value(tree, swept[axis].key.path, swept[axis].values[sweep.value_index(point, axis)]);
  }
  return tree;
}

void check_takes_effect(const RoutedKey& key, const Node& value, bool swept, const Experiment& experiment) {
  if (key.owner != KeyOwner::kMaterial) return;
  Places stated;
  add_stated('.' + fold_name(key.path) + '.', value, stated);
  for (const std::string& place : stated) {
    if (place.ends_with(".seed.") && !experiment.seeds.empty() && (swept || value.is_text()))
      value.fail("`seeds` overrides the seed in {}; remove one of them", key.path);
    if (place.ends_with(".chain.") && !experiment.chains.empty() && swept)
      value.fail("`chains` overrides the chain in {}; remove one of them", key.path);
  }
}

void read_sweep(Node& sweep, std::span<const Setting> settings, const Experiment& experiment, Document& document) {
  const Fields check(sweep, "sweep");
  std::vector<Claim> fixed;
  for (const Setting& setting : settings) {
    if (fold_name(first_step(setting.key)) != "sweep")
      fixed.emplace_back(setting.key, route_key(setting.key, setting.value), std::span(&setting.value, 1), document);
  }
  std::vector<Claim> earlier;
  std::erase_if(sweep.items, [&](const Node& list) {
    SweptValues swept = {route_key(list.key, list), {}};
    const auto is_first_step = [&](std::string_view key) {
      return fold_name(key) == fold_name(first_step(swept.key.path));
    };
    if (swept.key.owner == KeyOwner::kExperiment && std::ranges::none_of(kSetupKeys, is_first_step))
      list.fail("{} cannot be swept; list its values under that key itself", list.key);
    if (!list.is_list() || list.items.empty()) list.fail("{} must be a list of the values to try", list.key);
    SweepAxis axis = {list.key, {}, swept.key.owner == KeyOwner::kMaterial};
    std::set<std::string> seen;
    for (const Node& item : list.items) {
      std::tie(axis.labels.emplace_back(), swept.values.emplace_back()) = labelled(item);
      if (!seen.insert(axis.labels.back()).second)
        list.fail("{} lists {} twice; remove one, and write decimals with a point", list.key, axis.labels.back());
    }
    const Claim claim(list.key, swept.key, swept.values, document);
    if (is_fixed(list, claim, fixed)) return true;
    for (const Claim& other : earlier) {
      if (claim.undoes(other) > 0)
        list.fail("{} overrides {}; list the wider key first, or remove one", list.key, other.key);
    }
    for (const Node& value : swept.values) check_takes_effect(swept.key, value, true, experiment);
    earlier.push_back(claim);
    document.sweep.axes.push_back(std::move(axis));
    document.swept.push_back(std::move(swept));
    return false;
  });
}

}  // namespace glint
