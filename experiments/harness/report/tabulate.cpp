#include "experiments/harness/report/tabulate.h"

#include <fmt/format.h>

namespace glint {
namespace {

constexpr size_t kMostMetricColumns = 8;

bool varies(std::span<const Series> table, Label FigureKey::* part) {
  return std::ranges::any_of(table, [&](const Series& series) { return series.key().*part != table[0].key().*part; });
}

std::string scale_text(const FigureKey& key) {
  return key.level >= 0 ? std::to_string(key.level) : fmt::format("{}", key.mm_per_pixel);
}

std::string mean_text(const Series& series) {
  const Estimate mean = series.mean();
  std::string value = figure_text(mean.value, (*series.key().metric).ends_with("flakes"));
  if (!mean.interval) return value;
  return fmt::format("{} ± {:.{}f}", value, mean.interval->high - mean.value, std::abs(mean.value) < 10 ? 4 : 2);
}

std::string estimate_text(const Estimate& estimate) {
  const std::string ends = estimate.interval ? fmt::format("{} to {}", figure_text(estimate.interval->low),
                                                           figure_text(estimate.interval->high))
                                             : "unbounded";
  return fmt::format("{} ({})", figure_text(estimate.value), ends);
}

// The labels that start a row.
struct RowLabels {
  const Results& results;
  bool metric;
  bool profile;
  bool condition;

  std::vector<std::string> heading(const FigureKey& key) const {
    return join(
        "metric", "profile", "condition", [&](size_t axis) { return results.sweep.axes[axis].key; },
        key.level >= 0 ? "level" : "mm/pixel");
  }
  std::vector<std::string> of(const FigureKey& key) const {
    return join(
        *key.metric, *key.profile, *key.condition, [&](size_t axis) { return results.sweep.label(key.point, axis); },
        scale_text(key));
  }

  template <class Swept>
  std::vector<std::string> join(std::string metric_text, std::string profile_text, std::string condition_text,
                                const Swept& swept, std::string scale) const {
    std::vector<std::string> labels;
    if (metric) labels.push_back(std::move(metric_text));
    if (profile) labels.push_back(std::move(profile_text));
    if (condition) labels.push_back(std::move(condition_text));
    for (size_t axis = 0; axis < results.sweep.axes.size(); ++axis) labels.push_back(swept(axis));
    labels.push_back(std::move(scale));
    return labels;
  }
};

std::string published_text(const Published& published, const FigureKey& key, const Results& results) {
  const auto found = std::ranges::find_if(
      published.figures, [&](const Expectation& figure) { return selects(figure.figures, key, results); });
  return found != published.figures.end() ? found->near_text : "";
}

// A column for each chain; or with one chain, for each metric.
Table figure_table(const std::vector<Series>& all, const Results& results, const Published& published) {
  const auto metric_of = [](const Series& series) { return series.key().metric; };
  const auto by_metric = group_by(all, metric_of);
  const bool metric_columns = !varies(all, &FigureKey::chain) && by_metric.size() <= kMostMetricColumns;
  Label FigureKey::* const across = metric_columns ? &FigureKey::metric : &FigureKey::chain;
  const RowLabels labels = {results, !metric_columns, varies(all, &FigureKey::profile),
                            !(*all[0].key().condition).empty()};
  Table table{table_title(all), labels.heading(all[0].key()).size(), {labels.heading(all[0].key())}};

  std::map<Label, std::pair<size_t, bool>> columns;  // its place, and whether the published figure follows
  for (const std::vector<Series>& column : group_by(all, [&](const Series& series) { return series.key().*across; })) {
    const bool compared = std::ranges::any_of(
        column, [&](const Series& series) { return !published_text(published, series.key(), results).empty(); });
    columns[column[0].key().*across] = {table.rows[0].size(), compared};
    table.rows[0].push_back(*(column[0].key().*across));
    if (compared) table.rows[0].emplace_back("(published)");
  }
  const auto row_key = [&](const Series& series) {
    FigureKey key = series.key();
    key.*across = key.material;
    return key;
  };
  for (const std::vector<Series>& block : metric_columns ? std::vector<std::vector<Series>>{all} : by_metric) {
    for (const std::vector<Series>& line : group_by(block, row_key)) {
      std::vector<std::string> row = labels.of(line[0].key());
      row.resize(table.rows[0].size());
      for (const Series& series : line) {
        const auto [place, compared] = columns.at(series.key().*across);
        row[place] = mean_text(series);
        if (compared) row[place + 1] = published_text(published, series.key(), results);
      }
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

// Of the first metric: the others are in the JSON.
std::optional<Table> comparison_table(std::vector<Series> all, const Results& results) {
  std::erase_if(all, [first = all[0].key().metric](const Series& series) { return series.key().metric != first; });
  const std::vector<Comparison> comparisons = compare_chains(all);
  if (comparisons.empty()) return std::nullopt;
  const RowLabels labels = {results, false, varies(all, &FigureKey::profile), !(*all[0].key().condition).empty()};
  Table table{
      fmt::format("The same, chain against chain on the same flakes: {}, with 95 % intervals", *all[0].key().metric),
      0,
      {labels.heading(all[0].key())}};
  table.rows[0].insert(table.rows[0].begin(), "chains");
  table.label_columns = table.rows[0].size();
  table.rows[0].insert(table.rows[0].end(), {"difference", "ratio", "verdict"});
  for (const auto& pair :
       group_by(comparisons, [](const Comparison& one) { return std::pair(one.key.chain, one.over); })) {
    for (const Comparison& one : pair) {
      std::vector<std::string>& row = table.rows.emplace_back(labels.of(one.key));
      row.insert(row.begin(), fmt::format("{} / {}", *one.key.chain, *one.over));
      row.insert(row.end(), {estimate_text(one.difference), one.ratio ? estimate_text(*one.ratio) : "none",
                             one.within_noise()         ? "within the noise"
                             : one.difference.value > 0 ? "higher"
                                                        : "lower"});
    }
  }
  return table;
}

}  // namespace

std::vector<std::vector<Series>> split_into_tables(std::span<const Series> all) {
  const bool one_scale =
      std::ranges::all_of(all, [&](const Series& series) { return series.key().scale() == all[0].key().scale(); });
  return group_by(all, [&](const Series& series) {
    const FigureKey& key = series.key();
    return std::tuple(key.material, key.region, one_scale ? key.material : key.profile, key.level >= 0);
  });
}

std::string table_title(std::span<const Series> table) {
  const FigureKey& key = table[0].key();
  std::string title = fmt::format("{}, region {}", *key.material, *key.region);
  if (!varies(table, &FigureKey::chain)) title += fmt::format(", chain {}", *key.chain);
  if (!varies(table, &FigureKey::profile) && !(*key.profile).empty())
    title += fmt::format(", profile {}", *key.profile);
  title += key.level >= 0 ? ", by mip level" : ", by framing";
  const auto [least, most] =
      std::ranges::minmax_element(table, {}, [](const Series& series) { return series.figures[0]->threshold; });
  const float low = least->figures[0]->threshold;
  const float high = most->figures[0]->threshold;
  if (high > 0)
    title +=
        low == high ? fmt::format("; threshold {:.4g}", low) : fmt::format("; thresholds {:.4g} to {:.4g}", low, high);
  if (table[0].figures.size() > 1) title += fmt::format("; mean of {} seeds ± 95 % interval", table[0].figures.size());
  return title;
}

Report tabulate(const Results& results, const Published& published) {
  Report report{results.name, {}, results.notes, results.verdict};
  for (const std::vector<Series>& table : split_into_tables(gather_seeds(results))) {
    report.tables.push_back(figure_table(table, results, published));
    if (table[0].figures.size() < 2) continue;
    if (std::optional<Table> pairs = comparison_table(table, results)) report.tables.push_back(std::move(*pairs));
  }
  if (!published.figures.empty())
    report.notes.insert(report.notes.begin(), fmt::format("(published): {}.", published.source));
  return report;
}

}  // namespace glint
