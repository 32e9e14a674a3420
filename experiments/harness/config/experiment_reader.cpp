#include "experiments/harness/config/experiment_reader.h"

#include <set>

#include "experiments/harness/config/experiment_keys.h"
#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/core/call.h"

namespace glint {
namespace {

// Replaces each reference by its mapping, with the settings that belong to it.
template <class Load>
std::vector<Node> load_all(Node& references, KeyOwner owner, std::span<const Setting> settings, const Load& load) {
  std::vector<Node> documents;
  std::set<std::string> names;
  for (const Node* written : references.as_items()) {
    for (const Node& reference : owner == KeyOwner::kMaterial ? expand_glob(*written) : std::vector{*written}) {
      Node& document = documents.emplace_back(load(reference));
      if (reference.text != written->text) document.put("name", reference.derived(Node::Kind::kText, reference.text));
      for (const Setting& setting : settings) {
        if (const RoutedKey key = route_key(setting.key, setting.value); key.owner == owner)
          set_value(document, key.path, setting.value);
      }
      const Node* name = document.find("name");
      if (!names.insert(name != nullptr ? lower_case(name->text) : "").second)
        reference.fail("two entries of {} have the same name; give each its own `name`", references.key);
    }
  }
  if (documents.empty()) references.fail("{} is empty; list at least one", references.key);
  return documents;
}

// Fails on a value that the experiment's seeds or chains would override.
void check_takes_effect(const RoutedKey& key, const Node& value, bool swept, bool has_seeds, bool has_chains) {
  if (key.owner != KeyOwner::kMaterial || !(swept || value.is_text())) return;
  for_each_node(value, [&](const Node& node) {
    const std::string name = fold_name(&node == &value ? key.path.substr(key.path.rfind('.') + 1) : node.key);
    if (name == "seed" && has_seeds) value.fail("`seeds` overrides the seed in {}; remove one of them", key.path);
    if (name == "chain" && has_chains && swept)
      value.fail("`chains` overrides the chain in {}; remove one of them", key.path);
  });
}

// A mapping of one key is one more step.
GivenKey given_key(std::string_view path, const Node& value) {
  if (value.is_map() && value.items.size() == 1) return given_key(value.items.front().key, value.items.front());
  return {std::string(path.substr(path.rfind('.') + 1)), value.place(), !value.is_setting()};
}

// Reads each value of each axis once, so that a bad one fails before any work. Returns whether two cameras share a
// framing at any of them.
bool try_each_value(const Experiment& experiment, const Document& document) {
  double points = 1;
  for (const SweepAxis& axis : document.sweep.axes) points *= static_cast<double>(axis.labels.size());
  if (points > kMostCells) refuse_cell_count(experiment, points);
  bool shares = false;
  for (size_t material = 0; material < document.materials.size(); ++material) {
    for (const size_t point : document.points_of_each_value()) {
      stop_if_cancelled();
      shares = experiment.configuration(material, point, experiment.first_seed()).repeats_a_framing() || shares;
    }
  }
  return shares;
}

// On a mesh, cameras at one framing differ by their distance. As a swept key, that gets a column to tell them apart.
void sweep_distances(Document& document) {
  Node* camera = document.shared.find("camera");
  const Node* written = camera != nullptr ? camera->find("distance_m") : nullptr;
  if (written == nullptr) return;
  Node distances = *written;
  distances.key = "camera.distance_m";
  camera->erase("distance_m");
  add_axis(distances, document);
}

bool names_files_by_seed(const Node& material) {
  bool found = false;
  for_each_node(material,
                [&](const Node& node) { found = found || (node.key != "name" && has_mark(node.text, kSeedMark)); });
  return found;
}

// The experiment's own lights, view and motion become one more condition, which comes first.
Node card_conditions(Document& document) {
  Node own = document.root.derived(Node::Kind::kMap);
  for (const std::string_view key : kSeeingKeys) {
    if (const Node* node = document.shared.find(key)) own.put(key, *node);
    document.shared.erase(key);
  }
  Node list = own.derived(Node::Kind::kList);
  if (!own.items.empty())
    list.items.emplace_back(own).put("name", own.derived(Node::Kind::kText, std::string(kOwnCondition)));
  list.items.push_back(standard_conditions());
  return list;
}

// A profile's key may serve some conditions and not others, but it must serve one.
void refuse_if_every_condition_overrides(const RoutedKey& key, const Node& value, const Node& conditions) {
  const std::string first_step = key.path.substr(0, key.path.find('.'));
  const auto overrides = [&](const Node& condition) {
    const Node* profile = condition.find("profile");
    const Node* own = profile != nullptr ? profile->find(first_step) : nullptr;
    return profile != nullptr && (profile->find("base") != nullptr || (own != nullptr && !own->is_map()));
  };
  if (key.owner == KeyOwner::kProfile && std::ranges::all_of(conditions.items, overrides))
    value.fail("the profile of the condition {} has its own {}; remove this, or write a condition of your own",
               conditions.items.front().find("name")->text, first_step);
}

// Its figures would stand under a setting that did nothing to them.
void refuse_what_conditions_override(const Document& document, std::span<const Setting> settings) {
  const Node& conditions = *document.shared.find("conditions");
  for (const auto& [key, value] : settings)
    refuse_if_every_condition_overrides(route_key(key, value), value, conditions);
  for (const auto& [key, values] : document.swept) refuse_if_every_condition_overrides(key, values[0], conditions);
  for (const std::string_view key : kSeeingKeys) {
    const Node* given = document.shared.find(key);
    for (const auto& [swept, values] : document.swept) {
      if (swept.owner == KeyOwner::kExperiment && fold_name(swept.path.substr(0, swept.path.find('.'))) == key)
        given = values.data();
    }
    for (const Node& condition : conditions.items) {
      if (given != nullptr && condition.find(key) != nullptr)
        given->fail("the condition {} has its own {}; remove one of them, or write a condition of your own",
                    condition.find("name")->text, key);
    }
  }
}

// Format 1 wrote out a study with no `chains` where its maps were measured as they were stored.
void migrate_study(Node& root) {
  Node* materials = root.find("material");
  const auto is_written_out = [](const Node* material) {
    const Node* format = material->find("format");
    return format != nullptr && format->text == "1" && material->find("maps") != nullptr &&
           material->find("skin") != nullptr;
  };
  if (materials != nullptr && root.find("chains") == nullptr && root.find("skip") != nullptr &&
      std::ranges::all_of(materials->as_items(), is_written_out))
    root.put("chains", root.derived(Node::Kind::kText, std::string(kStoredChain)));
}

}  // namespace

Configuration Document::read(Node& point, std::optional<uint64_t> seed) const {
  Configuration own = common;
  own.seed = seed;
  Fields fields(point, "an experiment");
  Node* conditions = fields.get("conditions");
  // Beside conditions, these defaults are not written out, as they would be taken for settings.
  std::vector<std::string_view> unwritten;
  std::ranges::copy_if(kSeeingKeys, std::back_inserter(unwritten),
                       [&](std::string_view key) { return conditions != nullptr && point.find(key) == nullptr; });
  Setup setup = read_setup(fields, inputs);
  for (const std::string_view key : unwritten) point.erase(key);
  const Mesh* mesh = setup.scene.lid.mesh.get();
  if (Node* camera = fields.get("camera")) {
    if (root.find("framings") != nullptr) camera->fail("a camera takes the place of framings; give one or the other");
    std::ranges::copy(read_cameras(*camera, mesh != nullptr), std::back_inserter(own.scales));
  }
  if (own.scales.empty() && !own.all_levels && (root.find("levels") != nullptr || root.find("framings") != nullptr))
    root.fail("there is no level or framing to measure at; list one");
  for (Node& profile : fields.section("profiles").items) {
    setup.profile = read_profile(profile);
    if (conditions == nullptr) {
      own.setups.push_back(std::make_shared<const Setup>(setup));
      continue;
    }
    for (Node& condition : conditions->items)
      own.setups.push_back(std::make_shared<const Setup>(read_condition(condition, setup, profile, inputs)));
  }
  for (size_t i = 0; i < chain_folders.size(); ++i) {
    if (std::optional<Node> folder = chain_folders[i])
      own.chains[i].folder = std::make_shared<const MaterialSpec>(read_material(*folder, {inputs, seed}));
  }

  Node& material = fields.section("material");
  own.material = std::make_shared<const MaterialSpec>(read_material(material, {inputs, seed}, mesh));
  const auto may_vary = [](const ChainSpec& chain) { return chain.folder || chain.function; };
  if (seed && own.material->maps() != nullptr && std::ranges::none_of(own.chains, may_vary) &&
      !names_files_by_seed(material)) {
    material.fail(
        "maps have their flakes already, so seeds would repeat one figure; remove `seeds`, or put {} in their paths",
        kSeedMark);
  }
  return own;
}

Node experiment_on(Node materials, std::string name) {
  Node document = materials.derived(Node::Kind::kMap);
  document.put("name", materials.derived(Node::Kind::kText, std::move(name)));
  document.put("material", std::move(materials));
  return document;
}

Experiment read_experiment(const Node& reference, std::vector<Setting> settings, std::span<const ChainSpec> own_chains,
                           DefaultConditions default_conditions) {
  const auto document = std::make_shared<Document>();
  Inputs& inputs = document->inputs;
  Node& root = document->root = load_document(reference, "experiments", inputs, "experiment.yaml");
  migrate_study(root);
  for (Setting& setting : settings) {
    const RoutedKey key = route_key(setting.key, setting.value);
    if (key.is_in_point()) add_layer("--set " + setting.key, {&setting.value, 1}, *document);
    if (key.owner == KeyOwner::kExperiment) set_value(root, key.path, setting.value);
  }
  if (root.find("material") == nullptr && (root.find("regions") != nullptr || root.find("maps") != nullptr))
    root.fail("this is a material, not an experiment; use `glintsim measure`, or name it under `material:`");
  Fields fields(root, "an experiment");
  fields.format_version();
  Experiment experiment;
  experiment.name = as_text(fields.text_or("name", "experiment"));
  experiment.place = root.place();
  if (!root.source->built_in && root.source->has_lines) experiment.file = root.source->name;
  Node* materials = fields.get("material");
  Node& profiles = fields.text_or("profiles", "engine");
  read_seeds(fields.get("seeds"), experiment);
  read_chains(fields.get("chains"), own_chains, experiment.seeds, *document);
  Node* levels = fields.get("levels");
  read_scales(levels, fields.get("framings"), document->common);
  experiment.metrics = read_metrics(fields.get("metrics"));
  document->shared = root.derived(Node::Kind::kMap);
  for (const std::string_view key : kPointKeys) {
    if (const Node* node = fields.get(key)) document->shared.put(key, *node);
  }
  const Node* conditions = fields.get("conditions");
  if (conditions != nullptr || default_conditions == DefaultConditions::kCard) {
    document->shared.put("conditions",
                         load_conditions(conditions != nullptr ? *conditions : card_conditions(*document), inputs));
    if (experiment.metrics.empty()) experiment.metrics = card_metrics();
  }
  document->common.metrics = experiment.metrics;
  Node* sweep = fields.get("sweep");
  Node* plot = fields.get("plot");
  if (Node* expect = fields.get("expect")) experiment.expectations = read_expectations(*expect);
  if (const Node* published = fields.get("published"); published != nullptr && !is_off(*published))
    experiment.published = read_published(root.put("published", load_document(*published, "published", inputs)));
  read_baseline(fields.get("baseline"), experiment);
  fields.finish();
  if (materials == nullptr) root.fail("this experiment has no material; add one, as in `material: lid`");

  document->materials = load_all(*materials, KeyOwner::kMaterial, settings,
                                 [&](const Node& one) { return load_material(one, inputs, experiment.seeds); });
  std::ranges::move(
      load_all(profiles, KeyOwner::kProfile, settings, [&](const Node& one) { return load_profile(one, inputs); }),
      std::back_inserter(document->shared.put("profiles", profiles.derived(Node::Kind::kList)).items));
  if (sweep != nullptr) {
    experiment.place = sweep->place();
    read_sweep(*sweep, settings, *document);
  }
  if (conditions != nullptr) refuse_what_conditions_override(*document, settings);
  const bool has_seeds = !experiment.seeds.empty();
  const bool has_chains = !document->common.chains.empty();
  for (const auto& [key, value] : settings) {
    check_takes_effect(route_key(key, value), value, false, has_seeds, has_chains);
    if (value.is_setting()) experiment.given_keys.push_back(given_key(key, value));
  }
  for (const auto& [key, values] : document->swept) {
    experiment.given_keys.push_back(given_key(key.path, values[0]));
    for (const Node& value : values) check_takes_effect(key, value, true, has_seeds, has_chains);
  }
  const auto note_if_hiding = [&](const Node& tree) {
    if (tree.source->hides_built_in)
      experiment.notes.push_back(fmt::format("This uses {}, not the built-in of the same name.", tree.source->name));
  };
  note_if_hiding(root);
  std::ranges::for_each(document->materials, note_if_hiding);
  experiment.material_count = document->materials.size();
  experiment.configuration = [document](size_t material, size_t point, std::optional<uint64_t> seed) {
    Node tree = document->at(material, point);
    return document->read(tree, seed);
  };
  experiment.archive = [document, seeds = experiment.seeds] { return make_archive(*document, seeds); };
  experiment.reads = [document](const Path& path) { return document->inputs.holds(path); };
  if (try_each_value(experiment, *document)) sweep_distances(*document);
  experiment.sweep = document->sweep;
  read_plot(plot, experiment);
  return experiment;
}

}  // namespace glint
