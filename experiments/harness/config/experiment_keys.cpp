#include "experiments/harness/config/experiment_keys.h"

#include <numeric>
#include <set>

#include "experiments/harness/config/material/readers.h"
#include "experiments/harness/config/scene/readers.h"
#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/yaml.h"
#include "sim/metrics/metrics.h"

namespace glint {
namespace {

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

std::optional<ChainSpec> built_in_chain(std::string_view name) {
  const std::string folded = fold_name(name);
  if (folded == kStoredChain) return ChainSpec();
  if (folded == kTruthChain) return ChainSpec::truth();
  if (!std::ranges::contains(chains(), folded, &Chain::name)) return std::nullopt;
  return ChainSpec::baked(folded);
}

}  // namespace

void read_scales(Node* levels, Node* framings, Configuration& common) {
  common.all_levels =
      levels != nullptr && lower_case(to_label(levels->items.size() == 1 ? levels->items.front() : *levels)) == "all";
  if (!common.all_levels) read_list(levels, as_level, common.scales, &Scale::level);
  read_list(framings, as_framing, common.scales, &Scale::mm_per_pixel);
}

void read_seeds(Node* node, Experiment& experiment) {
  if (node == nullptr || !node->is_text()) return read_list(node, as_seed, experiment.seeds);
  experiment.seeds.resize(as_whole(*node, {1, 1e6}));
  std::ranges::iota(experiment.seeds, 1);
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
  const std::span<const std::string> metrics = experiment.metrics.empty() ? default_metrics() : experiment.metrics;
  experiment.plot.metric = metrics[0];
  if (node == nullptr) return;
  Fields fields(Fields::shorthand(*node, "x"), "plot");
  if (const Node* y = fields.get("y")) experiment.plot.metric = as_metric(*y);
  const Node* x = fields.get("x");
  fields.finish();
  if (!std::ranges::contains(metrics, experiment.plot.metric))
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

void read_chains(Node* list, std::span<const ChainSpec> own_chains, std::span<const uint64_t> seeds,
                 Document& document) {
  const auto read = [&](const Node& node) -> ChainSpec {
    std::optional<Node>& folder = document.chain_folders.emplace_back();
    if (!node.is_map()) {
      const auto own = std::ranges::find(own_chains, as_text(node), &ChainSpec::name);
      if (own != own_chains.end()) return *own;
      if (std::optional<ChainSpec> chain = built_in_chain(node.text)) return *chain;
      if (!path_exists(
              resolve_path(node.source->folder, fill_mark(node.text, kSeedMark, seeds.empty() ? 0 : seeds[0]))))
        node.fail("{}, or give a folder of levels", unknown_name_message("chain", node.text, chain_names()));
    }
    folder = load_material(node, document.inputs, seeds);
    if (folder->find("maps") == nullptr || folder->find("name") == nullptr)
      node.fail("a chain of your own needs a name and maps");
    // A bake carries its material's name, so a folder goes by its own.
    if (!node.is_map())
      folder->put("name", node.derived(Node::Kind::kText, node.text.substr(0, node.text.find_last_not_of("/\\") + 1)));
    return {.kind = ChainSpec::Kind::kFolder, .name = as_text(*folder->find("name"))};
  };
  read_list(list, read, document.common.chains, &ChainSpec::name);
}

std::string as_metric(const Node& node) {
  const std::string& name = as_text(node);
  return node.blame([&] { return canonical_metric(name); });
}

std::vector<std::string> read_metrics(Node* list) {
  std::vector<std::string> metrics;
  read_list(list, as_metric, metrics);
  return metrics;
}

}  // namespace glint
