#include "experiments/harness/config/request.h"

#include "experiments/harness/config/experiment_reader.h"
#include "experiments/harness/config/import/arrays.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/core/names.h"

namespace glint {
namespace {

Node reference_to(const std::string& source, const std::string& what) {
  const bool is_mapping = source.starts_with('{') && source.ends_with('}') && source.contains(':');
  return is_mapping || source == "{}" ? parse_argument(source, what) : text_node(source, source);
}

Node recipe_node(const glintsim::Recipe& recipe) {
  Node node = parse_argument("{regions: [{flakes: {}}]}", "the recipe");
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

Node material_node(const glintsim::Material& material) {
  if (material.recipe) return recipe_node(*material.recipe);
  Node node = reference_to(material.source, "the material");
  if (material.levels.empty()) return node;
  if (!node.is_map())
    node.fail("a material with levels of its own takes its other settings as a YAML mapping, not a name");
  check_levels(material.levels, {kMostTexelsPerSide, 1}, true, "the material");
  for (const MapRole& role : kMapRoles) {
    Node image = node.derived(Node::Kind::kText, std::string(role.name));
    image.array = to_array_image(material.levels, role);
    if (!image.array) continue;
    set_value(node, fmt::format("maps.{}.file", role.name), image);
    if (role.is_normal()) set_value(node, "maps.normal.signed", node.derived(Node::Kind::kText, "true"));
  }
  if (node.find("name") == nullptr) node.put("name", node.derived(Node::Kind::kText, "maps"));
  return node;
}

template <class Items, class ToNode>
void add_list(const std::string& key, const Items& items, const ToNode& to_node, std::vector<Setting>& settings) {
  if (items.empty()) return;
  Node list = text_node({}, key).derived(Node::Kind::kList);
  for (const auto& item : items) list.items.push_back(to_node(item));
  settings.push_back({key, std::move(list)});
}

template <class Items>
void add_values(const std::string& key, const Items& items, std::vector<Setting>& settings) {
  const Node origin = text_node({}, key);
  add_list(
      key, items, [&](const auto& item) { return origin.derived(Node::Kind::kText, fmt::format("{}", item)); },
      settings);
}

ChainSpec own_chain(const glintsim::Chain& chain) {
  const auto build = [chain](const Material& level0) {
    const std::vector<glintsim::Level> levels = chain.build(to_level(level0, 0));
    check_levels(levels, level0.size, false, "the chain " + chain.name);
    return to_maps(levels);
  };
  return {.kind = ChainSpec::Kind::kFunction, .name = chain.name, .function = build};
}

Experiment to_experiment(const glintsim::Request& request, std::string_view command,
                         std::initializer_list<std::string_view> unused, DefaultConditions default_conditions) {
  std::vector<Setting> settings;
  add_list("material", request.materials, material_node, settings);
  if (request.experiment.empty() && settings.empty())
    throw InputError("give a MATERIAL, or maps such as --normal normal.dds");
  const bool by_condition =
      !request.conditions.empty() || std::ranges::contains(request.settings, "conditions", &glintsim::Setting::key);
  const Node reference = request.experiment.empty()
                             ? experiment_on(settings[0].value, by_condition ? "By condition" : "Sparkle share")
                             : reference_to(request.experiment, "the experiment");
  if (request.experiment.empty()) settings.clear();
  std::vector<ChainSpec> own_chains;
  for (const glintsim::Chain& chain : request.chains) {
    if (chain.build) own_chains.push_back(own_chain(chain));
  }
  add_list(
      "chains", request.chains, [](const glintsim::Chain& chain) { return text_node(chain.name, "chains"); }, settings);
  add_list(
      "profiles", request.profiles, [](const std::string& profile) { return reference_to(profile, "profiles"); },
      settings);
  add_list(
      "conditions", request.conditions, [](const std::string& one) { return reference_to(one, "conditions"); },
      settings);
  add_values("levels", request.levels, settings);
  add_values("framings", request.framings_mm, settings);
  add_values("metrics", request.metrics, settings);
  add_values("seeds", request.seeds, settings);
  std::string last_origin;
  for (const auto& [key, value, origin] : request.settings) {
    // A map's option holds a file's name, whatever it starts with.
    const bool is_name = !origin.empty() && key.starts_with("maps.") && std::filesystem::exists(value);
    Setting setting = is_name ? Setting{key, text_node(value, origin)}
                              : parse_setting(key, value, origin.empty() ? "--set " + key : origin);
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
  for (const auto& [key, value] : settings) {
    if (std::ranges::contains(unused, fold_name(key.substr(0, key.find('.'))), fold_name))
      value.fail("`{}` has no use for {}; remove it", command, key);
  }
  return read_experiment(reference, std::move(settings), own_chains, default_conditions);
}

}  // namespace

std::vector<std::string> names_of_kind(std::string_view kind) {
  return kind == "chains" ? chain_names() : builtin_names(kind);
}

Experiment read_request(const glintsim::Request& request, std::string_view command,
                        std::initializer_list<std::string_view> unused) {
  return to_experiment(request, command, unused, DefaultConditions::kNone);
}

Experiment read_card_request(const glintsim::Request& request, std::string_view command) {
  return to_experiment(request, command,
                       {"levels", "framings", "camera", "metrics", "sweep", "expect", "published", "baseline", "plot"},
                       DefaultConditions::kCard);
}

}  // namespace glint
