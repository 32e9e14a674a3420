// The public view of results and checks.
#include "experiments/harness/commands/results.h"
#include "experiments/harness/report/rows.h"
#include "experiments/harness/report/tabulate.h"

namespace glintsim {
namespace {

std::map<std::string, std::string> swept_values(const glint::Sweep& sweep, size_t point) {
  std::map<std::string, std::string> values;
  for (size_t axis = 0; axis < sweep.axes.size(); ++axis) values[sweep.axes[axis].key] = sweep.label(point, axis);
  return values;
}

Row to_row(const glint::Results& results, const glint::FigureKey& key, std::optional<uint64_t> seed, double value) {
  Row row = {*key.material,
             *key.region,
             *key.chain,
             *key.profile,
             {},
             {},
             seed,
             *key.metric,
             value,
             swept_values(results.sweep, key.point)};
  if (key.level >= 0) row.level = key.level;
  if (key.level < 0) row.mm_per_pixel = key.mm_per_pixel;
  return row;
}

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
  std::vector<Row> rows;
  for (const glint::Figure& figure : results.figures)
    rows.push_back(to_row(results, figure.key, figure.seed, figure.value));
  return rows;
}

std::vector<Threshold> Results::thresholds() const {
  const glint::Results& results = contents_->run.results;
  std::vector<Threshold> thresholds;
  for (const glint::Figure* figure : results.thresholds())
    thresholds.push_back({*figure->key.material, *figure->key.profile, swept_values(results.sweep, figure->key.point),
                          figure->threshold});
  return thresholds;
}

std::vector<Mean> Results::means() const {
  const glint::Results& results = contents_->run.results;
  std::vector<Mean> means;
  for (const glint::Series& series : gather_seeds(results)) {
    const Estimate mean = to_estimate(series.mean());
    means.push_back({to_row(results, series.key(), {}, mean.value), series.figures.size(), mean});
  }
  return means;
}

std::vector<Comparison> Results::comparisons() const {
  const glint::Results& results = contents_->run.results;
  std::vector<Comparison> comparisons;
  for (const glint::Comparison& one : glint::compare_chains(gather_seeds(results))) {
    comparisons.push_back({to_row(results, one.key, {}, one.difference.value), *one.over, to_estimate(one.difference),
                           one.ratio ? std::optional(to_estimate(*one.ratio)) : std::nullopt, one.within_noise()});
  }
  return comparisons;
}

std::string Results::text(Format format) const {
  const glint::Results& results = contents_->run.results;
  if (format == Format::kCsv) return to_csv(results);
  if (format == Format::kJson) return to_json(results);
  const glint::Report report = tabulate(results, contents_->published);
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
