#include "experiments/harness/checking/gate.h"

#include "experiments/harness/reporting/rows.h"

namespace glintsim {

std::optional<Path> baseline_path(const Experiment& experiment, bool update) {
  const Source& source = *experiment.document.source;
  if (experiment.baseline || source.built_in || !source.has_lines) return experiment.baseline;
  const Path beside = Path(source.name).replace_extension(".baseline.json");
  return update || std::filesystem::exists(beside) ? std::optional(beside) : std::nullopt;
}

Suite run_checks(const Experiment& experiment, bool update, const RunOptions& options) {
  const Node& document = experiment.document;
  const std::optional<Path> baseline = baseline_path(experiment, update);
  const bool saved = baseline && std::filesystem::exists(*baseline);
  if (update && !baseline) document.fail("a built-in experiment has no folder for a baseline; add --set baseline=FILE");
  if (baseline && !saved && !update)
    document.find("baseline")->fail("the baseline {} is missing; write it with check --update", baseline->string());
  if (!baseline && experiment.expectations.empty() && experiment.published.figures.empty()) {
    document.fail("there is nothing to check; add `expect`, or write a baseline with check --update");
  }
  if (saved && read_file(*baseline, 4096).find("\"glintsim\"") == std::string::npos) {
    throw InputError("{}: it is not a baseline of glintsim's; remove it, or name another file", baseline->string());
  }
  const Results results = run_experiment(experiment, options);
  Suite suite{experiment.name, check_expectations(experiment, results)};
  if (baseline && update && suite.passed()) write_file(*baseline, to_json(results));
  if (baseline && !update)
    std::ranges::move(check_baseline(experiment, results, *baseline), std::back_inserter(suite.checks));
  return suite;
}

}  // namespace glintsim
