#include "experiments/harness/output/study.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "experiments/harness/output/output_folder.h"
#include "experiments/harness/reading/profile_spec.h"
#include "experiments/harness/reporting/curve.h"
#include "experiments/harness/reporting/page.h"
#include "experiments/harness/reporting/rows.h"
#include "experiments/harness/reporting/tabulate.h"
#include "experiments/harness/running/journal.h"
#include "experiments/harness/settings/locate.h"
#include "experiments/harness/settings/yaml.h"

namespace glintsim {
namespace {

constexpr const char* kJournalFile = "cells.jsonl";
constexpr const char* kSettingsFile = "experiment.yaml";
constexpr const char* kJsonFile = "results.json";
constexpr size_t kMostCurves = 12;

// The experiment with every default written out, as at the sweep's first point.
Node resolved_document(const Experiment& experiment) {
  Node document = experiment.document;
  const auto put_resolved = [&](std::string_view key, const std::vector<Node>& trees, KeyOwner owner,
                                const auto& read) {
    Node& list = document.put(key, document.derived(Node::Kind::kList));
    for (const Node& tree : trees) read(list.items.emplace_back(experiment.at_point(tree, owner, 0)));
  };
  put_resolved("material", experiment.materials, KeyOwner::kMaterial, read_material);
  put_resolved("profiles", experiment.profiles, KeyOwner::kProfile, read_profile);
  Node setup = experiment.at_point(experiment.setup, KeyOwner::kExperiment, 0);
  read_setup(setup);
  for (const Node& item : setup.items) document.put(item.key, item);
  std::erase_if(document.items, [](const Node& item) { return fold_name(item.key) == "baseline"; });
  if (Node* sweep = document.find("sweep")) {
    for_each_node(*sweep, [](Node& value) {  // a swept value may name a map
      const std::string ending = Path(value.text).extension().string();
      if (ending.size() > 2 && std::isalpha(static_cast<unsigned char>(ending[1])) != 0) resolve_files(value);
    });
  }
  return document;
}

Json settings_json(const Node& node) {
  Json json = node.is_text()   ? Json(node.text)
              : node.is_list() ? Json::array()
              : node.is_map()  ? Json::object()
                               : Json();
  for (const Node& item : node.items) (node.is_map() ? json[item.key] : json.emplace_back()) = settings_json(item);
  return json;
}

// A study may be run again with changes, and a shard's folder may take the whole; anything else would lose results.
void require_same_study(const Path& folder, const std::string& name, const Shard& shard) {
  if (!std::filesystem::exists(folder / kJsonFile)) return;
  Json saved = load_results_json(folder / kJsonFile);
  if (saved["name"] == name && (shard.count == 1 || saved["shard"] == Json{shard.index, shard.count})) return;
  throw InputError("{} holds the results of {}; choose another --out, or add --force to replace them", folder.string(),
                   saved["name"] == name ? "the whole study, or of another shard" : saved["name"].dump());
}

Study complete(Experiment experiment, const Path& folder, bool force, RunOptions options,
               std::span<const Path> shards) {
  OutputFolder output(folder, force);
  const bool whole = options.shard.count == 1;
  for (const char* name : {kJsonFile, kSettingsFile, "results.csv", "results.md", "report.html", "curve.svg"})
    output.claim(name);
  if (!force) require_same_study(folder, experiment.name, options.shard);
  Node document = resolved_document(experiment);
  Journal journal(folder / kJournalFile);
  for (const Path& shard : shards) journal.absorb(shard / kJournalFile);
  options.journal = &journal;
  Results results = run_experiment(experiment, options);

  const std::map<std::string, std::string> inputs = output.carry_inputs(document);
  const std::string settings = to_yaml(document);
  const Json provenance = {{"study", hash_bytes(settings)},
                           {"shard", {options.shard.index, options.shard.count}},
                           {"inputs", inputs},
                           {"settings", settings_json(document)}};
  Report report = tabulate(results, experiment.published);
  report.notes.push_back(fmt::format("Measured by glintsim {} on {}. The resolved settings are in {}.",
                                     GLINTSIM_VERSION, fmt::join(results.simd, " and "), kSettingsFile));
  output.add(kSettingsFile, settings);
  output.add("results.csv", to_csv(results));
  output.add("results.md", to_markdown(report));
  if (whole) {
    const std::vector<std::string> curves = draw_curves(results, kMostCurves);
    if (!curves.empty()) output.add("curve.svg", curves[0]);
    output.add("report.html", to_page(report, curves, render_swatches(experiment, options.memory),
                                      check_expectations(experiment, results)));
  }
  output.add(kJsonFile, to_json(results, &provenance));  // last, as it marks a shard as finished
  output.commit();
  return {std::move(experiment), std::move(results), journal.recalled()};
}

void check_shards(std::span<const Path> shards) {
  struct Part {
    std::string study;
    std::string folder;
    size_t index;
    size_t count;
  };
  std::vector<Part> parts;
  for (const Path& shard : shards) {
    if (!std::filesystem::exists(shard / kJsonFile)) {
      throw InputError("{} is not a finished shard, as it has no {}; run it with --shard and --out", shard.string(),
                       kJsonFile);
    }
    Json json = load_results_json(shard / kJsonFile);
    if (!json["shard"].is_array() || !json["shard"][0].is_number_unsigned() || !json["shard"][1].is_number_unsigned()) {
      throw InputError("{} is not a shard; run it with --shard and --out", shard.string());
    }
    if (json["glintsim"] != GLINTSIM_VERSION) {
      throw InputError("{} was measured by glintsim {}, and this is {}; merge with that, or run it again",
                       shard.string(), json["glintsim"].dump(), GLINTSIM_VERSION);
    }
    parts.push_back(
        {json["study"].dump() + json["shard"][1].dump(), shard.string(), json["shard"][0], json["shard"][1]});
  }
  const Part usual = *std::ranges::max_element(
      parts, {}, [&](const Part& part) { return std::ranges::count(parts, part.study, &Part::study); });
  std::map<size_t, std::string> found;
  std::vector<std::string> problems;
  for (const Part& part : parts) {
    if (part.study != usual.study) {
      problems.push_back(fmt::format("{} is foreign: its settings, inputs or number of shards differ from those of {}",
                                     part.folder, usual.folder));
    } else if (const auto [entry, is_new] = found.emplace(part.index, part.folder); !is_new) {
      problems.push_back(
          fmt::format("{} and {} are both shard {}/{}", entry->second, part.folder, part.index, part.count));
    }
  }
  for (size_t index = 1; index <= usual.count && problems.size() < 100; ++index) {
    if (!found.contains(index)) problems.push_back(fmt::format("shard {}/{} is missing", index, usual.count));
  }
  if (!problems.empty()) throw InputError("{}; give each shard of one study once", fmt::join(problems, "; "));
}

}  // namespace

Study run_study(Experiment experiment, const Path& folder, bool force, RunOptions options) {
  return complete(std::move(experiment), folder, force, std::move(options), {});
}

Study merge_shards(std::span<const Path> shards, const Path& folder, bool force, RunOptions options) {
  check_shards(shards);
  options.finished_only = true;
  return complete(read_experiment(text_node((shards[0] / kSettingsFile).string(), "merge")), folder, force,
                  std::move(options), shards);
}

}  // namespace glintsim
