#include "experiments/harness/commands/check.h"

#include <nlohmann/json.hpp>
#include <regex>

#include "experiments/harness/report/rows.h"
#include "experiments/harness/study/runner.h"

namespace glint {
namespace {

void require_baseline(const Path& path, bool to_replace) {
  Json saved;
  try {
    saved = load_results_json(path);
  } catch (const InputError&) {
    if (read_file(path, 64).starts_with("{\n  \"format\": ")) throw;
  }
  if (!saved.contains("glintsim") || !saved.contains("thresholds"))
    throw InputError("{}: it is not a baseline of glintsim's; remove it, or name another file", path.string());
  if (to_replace && saved.contains("study"))
    throw InputError("{}: it holds a study's results, and is not a baseline; name another file", path.string());
}

}  // namespace

std::optional<Path> baseline_path(const Experiment& experiment, bool update) {
  if (experiment.baseline || !experiment.file) return experiment.baseline;
  const Path beside = Path(*experiment.file).replace_extension(".baseline.json");
  return update || std::filesystem::exists(beside) ? std::optional(beside) : std::nullopt;
}

Suite run_checks(const Experiment& experiment, bool update) {
  const std::optional<Path> baseline = baseline_path(experiment, update);
  const bool saved = baseline && std::filesystem::exists(*baseline);
  if (update && !baseline)
    throw InputError("{}: a built-in experiment has no folder for a baseline; add --set baseline=FILE",
                     experiment.place);
  if (baseline && !saved && !update)
    throw InputError("{}: the baseline {} is missing; write it with check --update", experiment.baseline_place,
                     baseline->string());
  if (!baseline && experiment.expectations.empty() && experiment.published.figures.empty())
    throw InputError("{}: there is nothing to check; add `expect`, or write a baseline with check --update",
                     experiment.place);
  if (saved) require_baseline(*baseline, update);
  const Results results = run_experiment(experiment).results;
  Suite suite{experiment.name, check_expectations(experiment, results)};
  if (baseline && update && suite.passed()) write_file(*baseline, to_json(results));
  if (baseline && !update)
    std::ranges::move(check_baseline(experiment, results, *baseline), std::back_inserter(suite.checks));
  return suite;
}

void claim_junit(const Path& path) {
  if (!std::filesystem::is_regular_file(path)) return;
  const Bytes start = read_file(path, 2000);
  const std::regex ours(
      R"(<\?xml version="1\.0" encoding="UTF-8"\?>\n<testsuites>\n  <testsuite name="[^"]*" tests="\d+" failures="\d+" errors="\d+">\n)");
  if (!start.empty() && !std::regex_search(start.begin(), start.end(), ours, std::regex_constants::match_continuous))
    throw InputError(
        "{} exists and is not a JUnit report of glintsim's, so --junit will not replace it; choose another name",
        path.string());
}

}  // namespace glint
