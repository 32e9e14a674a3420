// `check`.
#include "experiments/harness/commands/call.h"
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/request.h"

#include <nlohmann/json.hpp>
#include <regex>

#include "experiments/harness/report/rows.h"
#include "sim/core/call.h"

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

// The one that an experiment names; or else, beside its file, NAME.baseline.json if that exists or is to be written.
std::optional<Path> baseline_path(const Experiment& experiment, bool update) {
  if (experiment.baseline || !experiment.file) return experiment.baseline;
  const Path beside = Path(*experiment.file).replace_extension(".baseline.json");
  return update || std::filesystem::exists(beside) ? std::optional(beside) : std::nullopt;
}

// With `update`, writes the baseline in place of comparing with it, unless an expectation fails.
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
  if (update) require_writable(baseline.value().parent_path());
  if (saved) require_baseline(*baseline, update);
  const Results results = run_experiment(experiment).results;
  Suite suite{experiment.name, check_expectations(experiment, results)};
  if (baseline && update && suite.passed()) write_file(*baseline, to_json(results));
  if (baseline && !update)
    std::ranges::move(check_baseline(experiment, results, *baseline), std::back_inserter(suite.checks));
  return suite;
}

// Fails unless the file can be written, and is absent, empty, or a JUnit report of ours.
void claim_junit(const Path& path) {
  require_writable(path.parent_path());
  require_ordinary_file(path);
  if (!std::filesystem::exists(path)) return;
  const Bytes start = read_file(path, 2000);
  const std::regex ours(
      R"(<\?xml version="1\.0" encoding="UTF-8"\?>\n<testsuites>\n  <testsuite name="[^"]*" tests="\d+" failures="\d+" errors="\d+">\n)");
  if (!start.empty() && !std::regex_search(start.begin(), start.end(), ours, std::regex_constants::match_continuous))
    throw InputError(
        "{} exists and is not a JUnit report of glintsim's, so --junit will not replace it; choose another name",
        path.string());
}

}  // namespace
}  // namespace glint

namespace glintsim {

Checks check(const std::vector<Request>& requests, const CheckOptions& options, const Control& control) {
  return glint::as_call(control, [&] {
    if (!options.junit.empty()) glint::claim_junit(options.junit);
    Checks::Contents contents;
    for (const Request& request : requests) {
      const glint::TaskScope part(1 / static_cast<double>(requests.size()));
      try {
        const glint::Experiment experiment = glint::read_request(request);
        const glint::Suite& suite = contents.suites.emplace_back(glint::run_checks(experiment, options.update));
        if (!options.update) continue;
        const std::string baseline = glint::baseline_path(experiment, true).value_or("").string();
        contents.notes.push_back(suite.passed()
                                     ? fmt::format("Wrote {}.", baseline)
                                     : fmt::format("Left {} as it was, as an expectation is not met.", baseline));
      } catch (const glint::InputError& error) {  // the others still run, and a CI server still gets its report
        contents.suites.push_back(
            {request.experiment, {{glint::Check::Outcome::kError, {}, request.experiment, error.what()}}});
      }
    }
    if (!options.junit.empty()) glint::write_file(options.junit, glint::to_junit(contents.suites));
    return Checks(std::make_shared<const Checks::Contents>(std::move(contents)));
  });
}

}  // namespace glintsim
