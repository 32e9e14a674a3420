// The public view of results and checks.
#include "experiments/harness/commands/results.h"
#include "experiments/harness/report/rows.h"
#include "experiments/harness/report/tabulate.h"

namespace glintsim {
namespace {

// Gives figures the columns that their results have.
class RowMaker {
 public:
  explicit RowMaker(const glint::Results& results) : sweep_(results.sweep), has_conditions_(results.has_conditions()) {}

  Row operator()(const glint::FigureKey& key, std::optional<uint64_t> seed, double value) const {
    Row row = {*key.material, *key.region, *key.chain, *key.profile, {}, {}, seed, *key.metric, value, {}};
    if (key.level >= 0) row.level = key.level;
    if (key.level < 0) row.mm_per_pixel = key.mm_per_pixel;
    for (size_t axis = 0; axis < sweep_.axes.size(); ++axis)
      row.swept[sweep_.axes[axis].key] = sweep_.label(key.point, axis);
    if (has_conditions_) row.condition = *key.condition;
    return row;
  }

 private:
  const glint::Sweep& sweep_;
  bool has_conditions_;
};

Estimate to_estimate(const glint::Estimate& estimate) {
  return estimate.interval ? Estimate{estimate.value, estimate.interval->low, estimate.interval->high}
                           : Estimate{estimate.value};
}

}  // namespace

const std::string& Results::name() const { return contents_->run.results.name; }
const std::vector<std::string>& Results::verdict() const { return contents_->run.results.verdict; }
const std::vector<std::string>& Results::notes() const { return contents_->run.results.notes; }
size_t Results::recalled_cells() const { return contents_->run.recalled_cells; }
size_t Results::measured_cells() const { return contents_->run.measured_cells; }

std::vector<Row> Results::rows() const {
  const glint::Results& results = contents_->run.results;
  const RowMaker to_row(results);
  std::vector<Row> rows;
  for (const glint::Figure& figure : results.figures) rows.push_back(to_row(figure.key, figure.seed, figure.value));
  return rows;
}

std::vector<Threshold> Results::thresholds() const {
  const glint::Results& results = contents_->run.results;
  const RowMaker to_row(results);
  std::vector<Threshold> thresholds;
  for (const glint::Figure* figure : results.thresholds()) {
    const Row row = to_row(figure->key, {}, figure->threshold);
    thresholds.push_back({row.material, row.profile, row.swept, row.value, row.condition});
  }
  return thresholds;
}

std::vector<Mean> Results::means() const {
  const glint::Results& results = contents_->run.results;
  const RowMaker to_row(results);
  std::vector<Mean> means;
  for (const glint::Series& series : gather_seeds(results)) {
    const Estimate mean = to_estimate(series.mean());
    means.push_back({to_row(series.key(), {}, mean.value), series.figures.size(), mean});
  }
  return means;
}

std::vector<Comparison> Results::comparisons() const {
  const glint::Results& results = contents_->run.results;
  const RowMaker to_row(results);
  std::vector<Comparison> comparisons;
  for (const glint::Comparison& one : glint::compare_chains(gather_seeds(results))) {
    comparisons.push_back({to_row(one.key, {}, one.difference.value), *one.over, to_estimate(one.difference),
                           one.ratio ? std::optional(to_estimate(*one.ratio)) : std::nullopt, one.within_noise()});
  }
  return comparisons;
}

std::string Results::text(Format format) const {
  const glint::Results& results = contents_->run.results;
  if (format == Format::kCsv) return to_csv(results);
  if (format == Format::kJson) return to_json(results);
  const glint::Report report = contents_->tables.empty()
                                   ? tabulate(results, contents_->published)
                                   : glint::Report{results.name, contents_->tables, results.notes, results.verdict};
  return format == Format::kTable      ? to_text(report)
         : format == Format::kMarkdown ? to_markdown(report)
                                       : to_html(report);
}

std::vector<Check> Checks::all() const {
  std::vector<Check> checks;
  for (const glint::Suite& suite : contents_->suites) {
    for (const glint::Check& check : suite.checks)
      checks.push_back(
          {suite.name, static_cast<Check::Outcome>(check.outcome), check.place, check.cell, check.message});
  }
  return checks;
}

bool Checks::passed() const { return std::ranges::all_of(contents_->suites, &glint::Suite::passed); }
const std::vector<std::string>& Checks::notes() const { return contents_->notes; }

std::string Checks::text(Format format) const {
  const std::span<const glint::Suite> suites = contents_->suites;
  if (format == Format::kHtml) return fmt::format("<pre>{}</pre>", glint::escape_html(to_summary(suites, false)));
  return format == Format::kCsv    ? to_csv(suites)
         : format == Format::kJson ? to_json(suites)
                                   : to_summary(suites, format == Format::kMarkdown);
}

}  // namespace glintsim
