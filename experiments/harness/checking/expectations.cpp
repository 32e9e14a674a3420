#include <fmt/format.h>

#include <cmath>

#include "experiments/harness/checking/checks.h"
#include "experiments/harness/reporting/summary.h"

namespace glintsim {
namespace {

std::optional<double> value_of(const Series& series, std::optional<uint64_t> seed) {
  if (!seed) return series.mean().value;
  const auto found = std::ranges::find(series.figures, seed, &Figure::seed);
  return found != series.figures.end() ? std::optional((*found)->value) : std::nullopt;
}

// The figure's own cell, with what `over` changes.
const Series* find_divisor(const FigureKey& key, Selector over, std::span<const Series> all, const Results& results) {
  const auto inherit = [](std::string& part, Label own) { part = part.empty() ? *own : part; };
  inherit(over.material, key.material);
  inherit(over.region, key.region);
  inherit(over.chain, key.chain);
  inherit(over.profile, key.profile);
  inherit(over.metric, key.metric);
  over.scale = over.scale.value_or(key.scale());
  for (size_t axis = 0; axis < results.sweep.size(); ++axis) {
    const auto names_axis = [&](const auto& where) {
      return fold_name(where.first) == fold_name(results.sweep[axis].key);
    };
    if (std::ranges::none_of(over.where, names_axis))
      over.where.emplace_back(results.sweep[axis].key, results.swept_value(key.point, axis));
  }
  const auto found =
      std::ranges::find_if(all, [&](const Series& series) { return selects(over, series.key(), results); });
  return found != all.end() ? &*found : nullptr;
}

// 0 over 0 is not a number, and so meets no bound.
Check judge(const Expectation& expectation, std::string cell, double value, const std::string& found) {
  std::vector<std::string> wanted;
  bool passed = true;
  if (expectation.at_least) {
    wanted.push_back(fmt::format("at least {}", *expectation.at_least));
    passed = value >= *expectation.at_least;
  }
  if (expectation.at_most) {
    wanted.push_back(fmt::format("at most {}", *expectation.at_most));
    passed = passed && value <= *expectation.at_most;
  }
  if (expectation.near) {
    const double tolerance =
        std::max(expectation.tolerance, std::abs(*expectation.near) * expectation.tolerance_pct / 100);
    wanted.push_back(fmt::format("{} ± {:.3g}", expectation.near_text, tolerance));
    passed = passed && std::abs(value - *expectation.near) <= tolerance;
  }
  return {passed ? Check::Outcome::kPassed : Check::Outcome::kFailed, expectation.place, std::move(cell),
          fmt::format("expected {}, found {}", fmt::join(wanted, " and "), found)};
}

void check_one(const Expectation& expectation, std::span<const Series> all, const Results& results,
               std::vector<Check>& checks) {
  const size_t before = checks.size();
  const auto unmatched = [&](std::string cell, std::string message) {
    checks.push_back({Check::Outcome::kError, expectation.place, std::move(cell), std::move(message)});
  };
  for (const Series& series : all) {
    if (!selects(expectation.figures, series.key(), results)) continue;
    const std::optional<double> value = value_of(series, expectation.figures.seed);
    if (!value) continue;
    const std::string cell = results.describe(series.key());
    if (!expectation.over) {
      checks.push_back(judge(expectation, cell, *value, fmt::format("{:.6g}", *value)));
      continue;
    }
    const Series* other = find_divisor(series.key(), *expectation.over, all, results);
    if (other == &series && !expectation.over->seed) continue;  // a figure over itself says nothing
    const std::optional<uint64_t> seed = expectation.over->seed ? expectation.over->seed : expectation.figures.seed;
    const std::optional<double> divisor = other != nullptr ? value_of(*other, seed) : std::nullopt;
    if (!divisor) return unmatched(cell, "`over` matches no figure; measure that too, or change it");
    const std::string ratio = *divisor != 0 ? fmt::format("{:.6g} = ", *value / *divisor) : "";
    checks.push_back(judge(expectation,
                           fmt::format("{} over {} at {}", cell, *other->key().chain, describe(other->key().scale())),
                           *value / *divisor, fmt::format("{}{:.6g} / {:.6g}", ratio, *value, *divisor)));
  }
  if (checks.size() == before) {
    unmatched(expectation.figures.metric,
              "this expectation matches no figure; check its names, and that the experiment measures that chain, scale "
              "and metric");
  }
}

}  // namespace

std::vector<Check> check_expectations(const Experiment& experiment, const Results& results) {
  const std::vector<Series> all = gather_seeds(results);
  std::vector<Check> checks;
  for (const Expectation& expectation : experiment.expectations) check_one(expectation, all, results, checks);
  // An experiment may measure only a part of what was published, but not none of it.
  std::vector<Check> compared;
  for (const Expectation& figure : experiment.published.figures) check_one(figure, all, results, compared);
  const auto unmatched = [](const Check& check) { return check.outcome == Check::Outcome::kError; };
  if (!std::ranges::all_of(compared, unmatched)) std::erase_if(compared, unmatched);
  checks.insert(checks.end(), compared.begin(), compared.end());
  return checks;
}

}  // namespace glintsim
