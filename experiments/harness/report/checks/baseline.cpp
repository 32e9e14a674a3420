#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/harness/report/checks/checks.h"
#include "experiments/harness/report/rows.h"

namespace glint {
namespace {

// Whatever the order of its columns.
std::string identity_text(const Json& row) {
  return nlohmann::json(row).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::vector<Check> check_baseline(const Experiment& experiment, const Results& results, const Path& baseline) {
  std::map<std::string, double> saved;
  Json document = load_results_json(baseline);
  for (Json& row : document["rows"]) {
    const double value = row["value"];
    row.erase("value");
    saved[identity_text(row)] = value;
  }
  std::vector<Check> checks;
  const auto add = [&](bool passed, std::string cell, std::string message) {
    checks.push_back({passed ? Check::Outcome::kPassed : Check::Outcome::kFailed, baseline.string(), std::move(cell),
                      std::move(message), "the baseline"});
  };
  for (const Figure& figure : results.figures) {
    std::string cell = results.describe(figure.key);
    if (figure.seed) cell += fmt::format(", seed {}", *figure.seed);
    const auto entry = saved.extract(identity_text(row_identity(results, figure)));
    if (entry.empty()) {
      add(false, cell,
          fmt::format("the baseline has no such figure, found {:.6g}; if it is new, run check --update", figure.value));
      continue;
    }
    const double tolerance =
        std::max(experiment.baseline_tolerance, std::abs(entry.mapped()) * experiment.baseline_tolerance_pct / 100);
    add(std::abs(figure.value - entry.mapped()) <= tolerance, cell,
        fmt::format("expected the baseline's {:.6g} ± {:.3g}, found {:.6g}", entry.mapped(), tolerance, figure.value));
  }
  for (const auto& [identity, value] : saved) {
    add(false, identity,
        fmt::format(
            "expected the baseline's {:.6g}, but it is no longer measured; if that is meant, run check --update",
            value));
  }
  return checks;
}

}  // namespace glint
