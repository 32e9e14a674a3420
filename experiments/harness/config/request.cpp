// From a request to an experiment.
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/experiment_reader.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glintsim {
namespace {

using glint::Node;

Node reference_to(const std::string& source, const std::string& what) {
  const bool is_mapping = source.starts_with('{') && source.ends_with('}') && source.find(':') != std::string::npos;
  return is_mapping || source == "{}" ? glint::parse_argument(source, what) : glint::text_node(source, source);
}

Node recipe_node(const Recipe& recipe) {
  Node node = glint::parse_argument("{regions: [{flakes: {}}]}", "the recipe");
  const auto set = [&](const std::string& path, const auto& value) {
    set_value(node, path, node.derived(Node::Kind::kText, fmt::format("{}", value)));
  };
  const std::string flakes = "regions.0.flakes.";
  set("name", recipe.name);
  for (const auto& [key, value] : {std::pair("width_mm", recipe.width_mm),
                                   {"cover", recipe.cover},
                                   {"tilt_floor", recipe.tilt_floor_deg},
                                   {"tilt_sigma", recipe.tilt_sigma_deg},
                                   {"roughness", recipe.roughness},
                                   {"metalness", recipe.metalness}}) {
    if (value) set(flakes + key, *value);
  }
  if (recipe.seed) set(flakes + "seed", *recipe.seed);
  if (!recipe.colour.empty()) set(flakes + "colour", recipe.colour);
  if (!recipe.pigment_colour.empty()) set("pigment.colour", recipe.pigment_colour);
  return node;
}

Node material_node(const Material& material) {
  if (material.recipe) return recipe_node(*material.recipe);
  Node node = reference_to(material.source, "the material");
  if (material.levels.empty()) return node;
  if (!node.is_map())
    node.fail("a material with levels of its own takes its other settings as a YAML mapping, not a name");
  check_levels(material.levels, {glint::kMostTexelsPerSide, 1}, true, "the material");
  for (size_t role = 0; role < glint::kMapRoles.size(); ++role) {
    if (image_of(material.levels[0], role).values.empty()) continue;
    Node file = node.derived(Node::Kind::kText, fmt::format("{}.dds", glint::kMapRoles[role].name));
    file.files = {to_file(material.levels, role)};
    file.in_memory = true;
    set_value(node, fmt::format("maps.{}.file", glint::kMapRoles[role].name), file);
    if (role == 0) set_value(node, "maps.normal.signed", node.derived(Node::Kind::kText, "true"));
  }
  if (node.find("name") == nullptr) node.put("name", node.derived(Node::Kind::kText, "maps"));
  return node;
}

template <class Items, class ToNode>
void add_list(const std::string& key, const Items& items, const ToNode& to_node,
              std::vector<glint::Setting>& settings) {
  if (items.empty()) return;
  Node list = glint::text_node({}, key).derived(Node::Kind::kList);
  for (const auto& item : items) list.items.push_back(to_node(item));
  settings.push_back({key, std::move(list)});
}

template <class Items>
void add_values(const std::string& key, const Items& items, std::vector<glint::Setting>& settings) {
  const Node origin = glint::text_node({}, key);
  add_list(
      key, items, [&](const auto& item) { return origin.derived(Node::Kind::kText, fmt::format("{}", item)); },
      settings);
}

glint::ChainSpec own_chain(const Chain& chain) {
  const auto build = [chain](const glint::Material& level0) {
    const std::vector<Level> levels = chain.build(to_level(level0, 0));
    check_levels(levels, level0.size, false, "the chain " + chain.name);
    return to_maps(levels);
  };
  return {.kind = glint::ChainSpec::Kind::kFunction, .name = chain.name, .function = build};
}

}  // namespace

Setting parse_setting(const std::string& key_equals_value) {
  const size_t equals = key_equals_value.find('=');
  if (equals == std::string::npos || equals == 0)
    throw InputError(fmt::format("--set {}: write it as KEY=VALUE, as in lod_bias=-0.8", key_equals_value));
  return {key_equals_value.substr(0, equals), key_equals_value.substr(equals + 1)};
}

glint::Experiment read_request(const Request& request) {
  std::vector<glint::Setting> settings;
  add_list("material", request.materials, material_node, settings);
  if (request.experiment.empty() && settings.empty())
    throw glint::InputError("give a MATERIAL, or maps such as --normal normal.dds");
  const Node reference = request.experiment.empty() ? glint::experiment_on(settings[0].value)
                                                    : reference_to(request.experiment, "the experiment");
  if (request.experiment.empty()) settings.clear();
  std::vector<glint::ChainSpec> own_chains;
  for (const Chain& chain : request.chains) {
    if (chain.build) own_chains.push_back(own_chain(chain));
  }
  add_list(
      "chains", request.chains, [](const Chain& chain) { return glint::text_node(chain.name, "chains"); }, settings);
  add_list(
      "profiles", request.profiles, [](const std::string& profile) { return reference_to(profile, "profiles"); },
      settings);
  add_values("levels", request.levels, settings);
  add_values("framings", request.framings_mm, settings);
  add_values("metrics", request.metrics, settings);
  add_values("seeds", request.seeds, settings);
  std::string last_origin;
  for (const auto& [key, value, origin] : request.settings) {
    // A map's option holds a file's name, whatever it starts with.
    const bool is_name = !origin.empty() && key.starts_with("maps.") && std::filesystem::exists(value);
    glint::Setting setting = is_name ? glint::Setting{key, glint::text_node(value, origin)}
                                     : glint::parse_setting(key, value, origin.empty() ? "--set " + key : origin);
    if (origin.empty() || std::exchange(last_origin, origin) != origin || settings.back().key != key) {
      settings.push_back(std::move(setting));
      continue;
    }
    // An option that is given again adds to its list.
    Node list = setting.value.derived(Node::Kind::kList);
    for (Node* part : {&settings.back().value, &setting.value}) {
      for (const Node* item : part->as_items()) list.items.push_back(*item);
    }
    settings.back().value = std::move(list);
  }
  return read_experiment(reference, settings, own_chains);
}

}  // namespace glintsim
