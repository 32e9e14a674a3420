#include "experiments/harness/config/experiment_reader.h"

#include <set>

#include "experiments/harness/config/experiment_keys.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/override.h"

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

Condition read_condition(const Document& document, size_t profile, size_t point) {
  Node profile_tree = document.at_point(document.profiles[profile], KeyOwner::kProfile, point);
  Node setup_tree = document.at_point(document.setup, KeyOwner::kExperiment, point);
  Condition condition = {
      static_cast<uint32_t>(point), read_profile(profile_tree), read_setup(setup_tree, document.inputs), {}, {}};
  condition.setup.shows_levels = condition.profile.can_show_levels();
  condition.digest = digest_of(profile_tree) + digest_of(setup_tree);
  // A fit draws these for itself.
  std::erase_if(profile_tree.items, [](const Node& item) {
    return std::ranges::count(std::array{"name", "lodbias", "droppedmips", "sharpness", "coarseshading"},
                              fold_key(item.key)) > 0;
  });
  condition.fit_digest = fmt::format("{} {}", digest_of(profile_tree), condition.setup.fit_effort);
  return condition;
}

// Reads each value of each axis once, so that a bad one fails before any work.
void try_each_value(const Experiment& experiment) {
  double points = 1;
  for (const SweepAxis& axis : experiment.sweep.axes) points *= static_cast<double>(axis.labels.size());
  if (points > kMostCells) refuse_cell_count(experiment, points);
  auto stride = static_cast<size_t>(points);
  for (const SweepAxis& axis : experiment.sweep.axes) {
    stride /= axis.labels.size();
    for (size_t value = 0; value < axis.labels.size(); ++value) {
      for (size_t i = 0; axis.changes_material && i < experiment.material_count; ++i)
        experiment.material(i, value * stride, experiment.first_seed());
      for (size_t i = 0; !axis.changes_material && i < experiment.profile_count; ++i)
        experiment.condition(i, value * stride);
    }
  }
}

void connect(const std::shared_ptr<const Document>& document, Experiment& experiment) {
  experiment.sweep = document->sweep;
  experiment.material_count = document->materials.size();
  experiment.profile_count = document->profiles.size();
  const bool chains_vary =
      std::ranges::any_of(experiment.chains, [](const ChainSpec& chain) { return chain.folder || chain.function; });
  const std::shared_ptr<const Mesh> mesh = read_condition(*document, 0, 0).setup.scene.lid.mesh;
  experiment.material = [document, chains_vary, mesh](size_t material, size_t point, std::optional<uint64_t> seed) {
    Node tree = document->at_point(document->materials[material], KeyOwner::kMaterial, point);
    MaterialSpec spec = read_material(tree, {document->inputs, seed});
    if (mesh) lay_on_mesh(*mesh, spec);
    bool seeded = !spec.maps || chains_vary;
    for_each_node(
        tree, [&](const Node& node) { seeded = seeded || (!node.files.empty() && has_mark(node.text, kSeedMark)); });
    if (seed && !seeded)
      tree.fail(
          "maps have their flakes already, so seeds would repeat one figure; remove `seeds`, or put {} in their paths",
          kSeedMark);
    return spec;
  };
  experiment.condition = [document](size_t profile, size_t point) { return read_condition(*document, profile, point); };
  experiment.archive = [document, seeds = experiment.seeds] { return make_archive(*document, seeds); };
  experiment.reads = [document](const Path& path) { return document->inputs.holds(path); };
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

Node experiment_on(Node materials) {
  Node document = materials.derived(Node::Kind::kMap);
  document.put("name", materials.derived(Node::Kind::kText, "Sparkle share"));
  document.put("material", std::move(materials));
  return document;
}

Experiment read_experiment(const Node& reference, std::span<const Setting> settings,
                           std::span<const ChainSpec> own_chains) {
  const auto document = std::make_shared<Document>();
  Inputs& inputs = document->inputs;
  Node& root = document->root = load_document(reference, "experiments", inputs, "experiment.yaml");
  migrate_study(root);
  for (const Setting& setting : settings) {
    if (const RoutedKey key = route_key(setting.key, setting.value); key.owner == KeyOwner::kExperiment)
      set_value(root, key.path, setting.value);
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
  read_chains(fields.get("chains"), own_chains, document, experiment);
  read_scales(fields, experiment);
  read_metrics(fields.get("metrics"), experiment);
  document->setup = root.derived(Node::Kind::kMap);
  for (const std::string_view key : kSetupKeys) {
    if (const Node* node = fields.get(key)) document->setup.put(key, *node);
  }
  Node* sweep = fields.get("sweep");
  Node* plot = fields.get("plot");
  if (Node* expect = fields.get("expect")) experiment.expectations = read_expectations(*expect);
  if (Node* published = fields.get("published"); published != nullptr && !is_off(*published))
    experiment.published = read_published(root.put("published", load_document(*published, "published", inputs)));
  read_baseline(fields.get("baseline"), experiment);
  fields.finish();
  if (materials == nullptr) root.fail("this experiment has no material; add one, as in `material: lid`");

  document->materials = load_all(*materials, KeyOwner::kMaterial, settings, [&](const Node& one) {
    return load_material(one, {inputs, experiment.first_seed()});
  });
  document->profiles =
      load_all(profiles, KeyOwner::kProfile, settings, [&](const Node& one) { return load_profile(one, inputs); });
  if (sweep != nullptr) {
    experiment.place = sweep->place();
    read_sweep(*sweep, settings, experiment, *document);
  }
  for (const Setting& setting : settings)
    check_takes_effect(route_key(setting.key, setting.value), setting.value, false, experiment);
  const auto note_if_hiding = [&](const Node& tree) {
    if (tree.source->hides_built_in)
      experiment.notes.push_back(fmt::format("This uses {}, not the built-in of the same name.", tree.source->name));
  };
  note_if_hiding(root);
  std::ranges::for_each(document->materials, note_if_hiding);
  connect(document, experiment);
  read_plot(plot, experiment);
  try_each_value(experiment);
  return experiment;
}

}  // namespace glint
