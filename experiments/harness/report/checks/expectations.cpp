#include <fmt/ranges.h>

#include <cmath>
#include <unordered_map>

#include "experiments/harness/report/checks/checks.h"
#include "experiments/harness/report/summary.h"

namespace glint {
namespace {

std::optional<double> value_of(const Series& series, std::optional<uint64_t> seed) {
  if (!seed) return series.mean().value;
  const auto found = std::ranges::find(series.figures, seed, &Figure::seed);
  return found != series.figures.end() ? std::optional((*found)->value) : std::nullopt;
}

// Finds a series by its key, in any letter case.
class SeriesIndex {
 public:
  SeriesIndex(std::span<const Series> all, const Sweep& sweep) : sweep_(sweep) {
    for (const Series& series : all) by_name_.emplace(name_of(series.key(), {.metric = ""}), &series);
  }

  // The figure's own cell, with what `over` changes.
  const Series* find(const FigureKey& key, const Selector& over) const {
    const auto found = by_name_.find(name_of(key, over));
    return found != by_name_.end() ? found->second : nullptr;
  }

 private:
  std::string name_of(const FigureKey& key, const Selector& over) const {
    const auto either = [](const std::string& given, const Label& own) {
      return lower_case(given.empty() ? *own : given);
    };
    std::string name =
        fmt::format("{}\n{}\n{}\n{}\n{}\n{}", either(over.material, key.material), either(over.region, key.region),
                    either(over.chain, key.chain), either(over.profile, key.profile), either(over.metric, key.metric),
                    describe(over.scale.value_or(key.scale())));
    name.append(1, '\n').append(fold_name(over.condition.empty() ? *key.condition : over.condition));
    size_t unmatched = over.where.size();
    for (size_t axis = 0; axis < sweep_.axes.size(); ++axis) {
      const auto where = std::ranges::find(over.where, fold_name(sweep_.axes[axis].key),
                                           [](const auto& pair) { return fold_name(pair.first); });
      unmatched -= where != over.where.end() ? 1 : 0;
      const std::string& value = where != over.where.end() ? where->second : sweep_.label(key.point, axis);
      const std::optional<double> number = parse_number<double>(value);
      name += number ? fmt::format("\n{}", *number) : '\n' + lower_case(value);
    }
    return unmatched == 0 ? name : "";
  }

  const Sweep& sweep_;
  std::unordered_map<std::string, const Series*> by_name_;
};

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
          fmt::format("expected {}, found {}", fmt::join(wanted, " and "), found),
          fmt::format("{}{}", fmt::join(wanted, " and "),
                      expectation.figures.seed ? fmt::format(", seed {}", *expectation.figures.seed) : "")};
}

// Where the truth has no sparkle there is no share of it kept. A gate must not pass for want of that row.
constexpr const char* kKept = "sparkle_kept_pct";

void check_missing_shares(const Expectation& expectation, std::span<const Series> all, const SeriesIndex& index,
                          const Results& results, std::vector<Check>& checks) {
  std::set<FigureKey> seen;
  const Label kept(kKept);
  for (const Series& series : all) {
    FigureKey key = series.key();
    key.metric = kept;
    if (expectation.at_least && selects(expectation.figures, key, results) &&
        index.find(key, {.metric = kKept}) == nullptr && seen.insert(key).second)
      checks.push_back(judge(expectation, results.describe(key), NAN, "none, as even the truth has no sparkle there"));
  }
}

void check_one(const Expectation& expectation, std::span<const Series> all, const SeriesIndex& index,
               const Results& results, bool measures_kept, std::vector<Check>& checks) {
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
    const Series* other = index.find(series.key(), *expectation.over);
    if (other == &series && !expectation.over->seed) continue;  // a figure over itself says nothing
    const std::optional<uint64_t> seed = expectation.over->seed ? expectation.over->seed : expectation.figures.seed;
    const std::optional<double> divisor = other != nullptr ? value_of(*other, seed) : std::nullopt;
    if (!divisor) return unmatched(cell, "`over` matches no figure; measure that too, or change it");
    const std::string ratio = *divisor != 0 ? fmt::format("{:.6g} = ", *value / *divisor) : "";
    const FigureKey& under = other->key();
    checks.push_back(judge(expectation,
                           fmt::format("{} over {} at {}{}", cell, *under.chain, describe(under.scale()),
                                       under.condition == series.key().condition ? "" : " under " + *under.condition),
                           *value / *divisor, fmt::format("{}{:.6g} / {:.6g}", ratio, *value, *divisor)));
  }
  if (measures_kept && expectation.figures.metric == kKept && !expectation.over)
    check_missing_shares(expectation, all, index, results, checks);
  if (checks.size() == before) {
    unmatched(expectation.figures.metric,
              "this expectation matches no figure; check its names, and that the experiment measures that chain, "
              "scale, condition and metric");
  }
}

}  // namespace

std::vector<Check> check_expectations(const Experiment& experiment, const Results& results) {
  const std::vector<Series> all = gather_seeds(results);
  const SeriesIndex index(all, results.sweep);
  const bool measures_kept = std::ranges::contains(experiment.metrics, kKept);
  std::vector<Check> checks;
  for (const Expectation& expectation : experiment.expectations)
    check_one(expectation, all, index, results, measures_kept, checks);
  // An experiment may measure only a part of what was published, but not none of it.
  std::vector<Check> compared;
  for (const Expectation& figure : experiment.published.figures)
    check_one(figure, all, index, results, false, compared);
  const auto unmatched = [](const Check& check) { return check.outcome == Check::Outcome::kError; };
  if (!std::ranges::all_of(compared, unmatched)) std::erase_if(compared, unmatched);
  checks.append_range(compared);
  return checks;
}

}  // namespace glint
