#include "experiments/harness/config/experiment_reader.h"

#include <numeric>
#include <set>
#include <sstream>

#include "experiments/harness/config/document.h"
#include "experiments/harness/config/locate.h"
#include "experiments/harness/config/override.h"
#include "experiments/harness/config/yaml.h"

namespace glint {
namespace {

constexpr int kDefaultLevels = 4;
constexpr std::array kDefaultFramings = {0.0625, 0.1, 0.22, 0.333, 0.5, 1.5};

template <class Read, class Value, class Identity = std::identity>
void read_list(Node* list, const Read& read, std::vector<Value>& values, const Identity& identity = {}) {
  if (list == nullptr) return;
  std::set<std::remove_cvref_t<std::invoke_result_t<Identity, Value&>>> seen;
  for (Node* item : list->as_items()) {
    item->key = list->key;
    if (!seen.insert(std::invoke(identity, values.emplace_back(read(*item)))).second)
      item->fail("{} lists {} twice; remove one", list->key, item->text);
  }
}

void read_scales(Fields& fields, Experiment& experiment) {
  Node* levels = fields.get("levels");
  Node* framings = fields.get("framings");
  experiment.all_levels =
      levels != nullptr && lower_case(to_label(levels->items.size() == 1 ? levels->items.front() : *levels)) == "all";
  if (!experiment.all_levels) read_list(levels, as_level, experiment.scales, &Scale::level);
  read_list(framings, as_framing, experiment.scales, &Scale::mm_per_pixel);
  Node* camera = fields.get("camera");
  if (camera != nullptr && framings != nullptr)
    camera->fail("a camera takes the place of framings; give one or the other");
  if (camera != nullptr) std::ranges::copy(read_cameras(*camera), std::back_inserter(experiment.scales));
  experiment.default_scales = levels == nullptr && framings == nullptr && camera == nullptr;
  if (experiment.default_scales) {
    for (int level = 0; level < kDefaultLevels; ++level) experiment.scales.push_back({level});
    for (const double framing : kDefaultFramings) experiment.scales.push_back({.mm_per_pixel = framing});
  }
  if (experiment.scales.empty() && !experiment.all_levels)
    fields.node().fail("there is no level or framing to measure at; list one");
}

void read_seeds(Node* node, Experiment& experiment) {
  if (node == nullptr || !node->is_text()) return read_list(node, as_seed, experiment.seeds);
  experiment.seeds.resize(as_whole(*node, {1, 1e6}));
  std::iota(experiment.seeds.begin(), experiment.seeds.end(), 1);
}

void read_baseline(Node* node, Experiment& experiment) {
  if (node == nullptr) return;
  if (!node->is_map()) as_text(*node);
  Fields fields(Fields::shorthand(*node, "file"), "baseline");
  fields.number("tolerance", experiment.baseline_tolerance, {0, 1e6});
  fields.number("tolerance_pct", experiment.baseline_tolerance_pct, {0, 100});
  if (const Node* file = fields.get("file")) experiment.baseline = resolve_path(file->source->folder, as_text(*file));
  experiment.baseline_place = node->place();
  fields.finish();
}

void read_plot(Node* node, Experiment& experiment) {
  experiment.plot.metric = experiment.metrics[0];
  if (node == nullptr) return;
  Fields fields(Fields::shorthand(*node, "x"), "plot");
  if (const Node* y = fields.get("y")) experiment.plot.metric = as_metric(*y);
  const Node* x = fields.get("x");
  fields.finish();
  if (std::ranges::count(experiment.metrics, experiment.plot.metric) == 0)
    node->fail("the plot's y is not among the metrics; add it there");
  for (size_t axis = 0; x != nullptr && axis < experiment.sweep.axes.size(); ++axis) {
    if (fold_name(experiment.sweep.axes[axis].key) != fold_name(as_text(*x))) continue;
    if (!experiment.sweep.axes[axis].is_numeric())
      x->fail("a plot's x must be a swept number, and {} has other values", x->text);
    experiment.plot.x_axis = axis;
  }
  if (x != nullptr && !experiment.plot.x_axis)
    experiment.notes.push_back(fmt::format("The plot's x, {}, is not swept, so curves go by scale.", x->text));
}

void read_chains(Node* list, std::span<const ChainSpec> own_chains, const std::shared_ptr<Document>& document,
                 Experiment& experiment) {
  const auto read = [&](const Node& node) -> ChainSpec {
    std::optional<Node>& folder = document->chain_folders.emplace_back();
    if (!node.is_map()) {
      const auto own = std::ranges::find(own_chains, as_text(node), &ChainSpec::name);
      if (own != own_chains.end()) return *own;
      if (std::optional<ChainSpec> chain = built_in_chain(node.text)) return *chain;
      if (!path_exists(
              resolve_path(node.source->folder, fill_mark(node.text, kSeedMark, experiment.first_seed().value_or(0)))))
        node.fail("{}, or give a folder of levels", unknown_name_message("chain", node.text, chain_names()));
    }
    folder = load_material(node, {document->inputs, experiment.first_seed()});
    if (folder->find("maps") == nullptr || folder->find("name") == nullptr)
      node.fail("a chain of your own needs a name and maps");
    // A bake carries its material's name, so a folder goes by its own.
    if (!node.is_map())
      folder->put("name", node.derived(Node::Kind::kText, node.text.substr(0, node.text.find_last_not_of("/\\") + 1)));
    const auto read_folder = [document, tree = *folder](std::optional<uint64_t> seed) {
      Node copy = tree;
      return read_material(copy, {document->inputs, seed});
    };
    return {.kind = ChainSpec::Kind::kFolder, .name = read_folder(experiment.first_seed()).name, .folder = read_folder};
  };
  read_list(list, read, experiment.chains, &ChainSpec::name);
}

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

Setting parse_setting(const std::string& key, const std::string& value, std::string origin) {
  const std::array lists = {"chains", "profiles",    "levels",        "framings",        "metrics",
                            "seeds",  "camera.rows", "camera.fovdeg", "camera.distancem"};
  const bool is_list = std::ranges::count(lists, fold_key(key)) > 0;
  if (is_list && path_exists(value)) return {key, text_node(value, std::move(origin))};  // whatever its name holds
  if (!is_list || value.find(',') == std::string::npos || value.starts_with('[') || value.starts_with('{'))
    return {key, parse_argument(value, std::move(origin))};
  if (value.find_first_of("'\"") != std::string::npos || value.find(": ") != std::string::npos)
    return {key, parse_argument(fmt::format("[{}]", value), std::move(origin))};
  Node list = text_node({}, std::move(origin)).derived(Node::Kind::kList);
  std::istringstream items(value);
  for (std::string item; std::getline(items >> std::ws, item, ',');)
    list.items.push_back(list.derived(Node::Kind::kText, item.substr(0, item.find_last_not_of(' ') + 1)));
  return {key, std::move(list)};
}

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
  read_list(fields.get("metrics"), as_metric, experiment.metrics);
  experiment.default_metrics = experiment.metrics.empty();
  if (experiment.default_metrics) experiment.metrics = {"sparkle_pct", "sparkle_before_pct"};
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
