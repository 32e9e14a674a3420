// `run --out` and `merge`: a run that keeps its results in a folder, goes on from its finished cells, and can be split
// over machines.
#include <fmt/ranges.h>
#include "experiments/harness/commands/call.h"
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/request.h"

#include <nlohmann/json.hpp>

#include "experiments/harness/commands/output_folder.h"
#include "experiments/harness/picture/curve.h"
#include "experiments/harness/picture/page.h"
#include "experiments/harness/report/rows.h"
#include "experiments/harness/report/tabulate.h"
#include "sim/core/call.h"

namespace glint {
namespace {

constexpr const char* kJournalFile = "cells.jsonl";
constexpr const char* kSettingsFile = "experiment.yaml";
constexpr const char* kJsonFile = "results.json";
constexpr size_t kMostCurves = 12;

// A study may be run again with changes, and a shard's folder may take the whole; anything else would lose results.
void require_same_study(const Path& folder, const std::string& name, const Shard& shard) {
  if (!std::filesystem::exists(folder / kJsonFile)) return;
  Json saved = load_results_json(folder / kJsonFile);
  if (saved["name"] == name && (shard.count == 1 || saved["shard"] == Json{shard.index, shard.count})) return;
  throw InputError("{} holds the results of {}; choose another --out, or add --force to replace them", folder.string(),
                   saved["name"] == name ? "the whole study, or of another shard" : saved["name"].dump());
}

// It takes in the finished cells of `shards`.
Run run_in_folder(const Experiment& experiment, const Path& folder, bool force, const Shard& shard,
                  std::span<const Path> shards) {
  OutputFolder output(folder, force);
  for (const char* name : {kJsonFile, kSettingsFile, "results.csv", "results.md", "report.html", "curve.svg"})
    output.claim(name);
  if (!force) require_same_study(folder, experiment.name, shard);
  const Archive archive = experiment.archive();
  std::map<std::string, std::string> inputs;
  for (const auto& [name, file] : archive.files) inputs[name] = file->hash();
  Journal journal(folder / kJournalFile, force);
  for (const Path& other : shards) journal.absorb(other / kJournalFile);
  RunOptions options = {shard, &journal};
  std::optional<Swatches> swatches;
  if (shard.count == 1)
    options.preview = {add_swatch_needs,
                       [&](std::span<const Cell> cells, ChainMaps& maps) { swatches = render_swatches(cells, maps); }};
  Run run = run_experiment(experiment, options);
  const Results& results = run.results;

  for (const auto& [name, file] : archive.files) output.add(name, *file->read());
  const Json provenance = {{"study", hash_bytes(archive.yaml)},
                           {"shard", {shard.index, shard.count}},
                           {"inputs", inputs},
                           {"settings", Json::parse(archive.json)}};
  Report report = tabulate(results, experiment.published);
  report.notes.push_back(fmt::format("Measured by glintsim {} on {}. The resolved settings are in {}.",
                                     GLINTSIM_VERSION, fmt::join(results.simd, " and "), kSettingsFile));
  output.add(kSettingsFile, archive.yaml);
  output.add("results.csv", to_csv(results));
  output.add("results.md", to_markdown(report));
  const std::vector<std::string> curves = draw_curves(results, experiment.plot, swatches ? kMostCurves : 0);
  if (curves.size() == kMostCurves)
    report.notes.push_back(
        fmt::format("This page draws at most {} curves. Set `plot`, or measure less, to see others.", kMostCurves));
  if (curves.empty()) {
    output.remove("curve.svg");
  } else {
    output.add("curve.svg", curves[0]);
  }
  if (swatches) {
    output.add("report.html", to_page(report, curves, *swatches, check_expectations(experiment, results)));
  } else {
    output.remove("report.html");
  }
  output.add(kJsonFile, to_json(results, &provenance));  // last, as it marks a shard as finished
  stop_if_cancelled();
  output.commit();
  return run;
}

// Returns their experiment's file. Shards that are missing, given twice or of another study are refused by name.
Path check_shards(std::span<const Path> shards) {
  struct Part {
    std::string study;
    std::string folder;
    size_t index;
    size_t count;
  };
  if (shards.empty()) throw InputError("there are no shards to merge; name their folders");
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
  return shards[0] / kSettingsFile;
}

}  // namespace
}  // namespace glint

namespace glintsim {

Results run_study(const Request& request, const Folder& out, const Shard& shard, const Control& control) {
  if (shard.index < 1 || shard.index > shard.count) throw InputError("a shard is I/N with I from 1 to N, as in 1/4");
  return glint::as_call(control, [&] {
    const glint::Experiment experiment = glint::read_request(request);
    return to_public(glint::run_in_folder(experiment, out.path, out.force, {shard.index, shard.count}, {}),
                     experiment.published);
  });
}

Results merge(const std::vector<std::string>& shard_folders, const Folder& out, const Control& control) {
  return glint::as_call(control, [&] {
    const std::vector<glint::Path> shards(shard_folders.begin(), shard_folders.end());
    const glint::Experiment experiment = glint::read_request({glint::check_shards(shards).string()});
    return to_public(glint::run_in_folder(experiment, out.path, out.force, {}, shards), experiment.published);
  });
}

}  // namespace glintsim
