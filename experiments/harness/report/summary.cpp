#include "experiments/harness/report/summary.h"

#include "sim/core/names.h"

namespace glint {
namespace {

// Of swept values: in any letter case, or as numbers.
bool same_value(const std::string& first, const std::string& second) {
  const std::optional<double> number = parse_number<double>(first);
  return lower_case(first) == lower_case(second) || (number && number == parse_number<double>(second));
}

}  // namespace

std::vector<double> Series::values() const {
  std::vector<double> values(figures.size());
  std::ranges::transform(figures, values.begin(), &Figure::value);
  return values;
}

std::vector<Series> gather_seeds(const Results& results) {
  std::vector<const Figure*> figures(results.figures.size());
  std::ranges::transform(results.figures, figures.begin(), [](const Figure& figure) { return &figure; });
  std::vector<Series> all;
  for (auto& group : group_by(figures, [](const Figure* figure) { return figure->key; }))
    all.push_back({std::move(group)});
  return all;
}

std::vector<Comparison> compare_chains(std::span<const Series> all) {
  constexpr size_t kMostForAllPairs = 4;
  if (all.empty() || all[0].figures.size() < 2) return {};
  const auto without_chain = [](const Series& series) {
    FigureKey key = series.key();
    key.chain = key.material;
    return key;
  };
  std::vector<Comparison> comparisons;
  for (const std::vector<Series>& chains : group_by(all, without_chain)) {
    for (size_t first = 0; first < (chains.size() <= kMostForAllPairs ? chains.size() : 1); ++first) {
      for (size_t second = first + 1; second < chains.size(); ++second) {
        const auto seed = [](const Figure* figure) { return figure->seed; };
        if (!std::ranges::equal(chains[first].figures, chains[second].figures, {}, seed, seed))
          continue;  // as in a shard
        const std::vector<double> own = chains[first].values();
        const std::vector<double> other = chains[second].values();
        comparisons.push_back(
            {chains[first].key(), chains[second].key().chain, mean_difference(own, other), mean_ratio(own, other)});
      }
    }
  }
  return comparisons;
}

bool selects(const Selector& selector, const FigureKey& key, const Results& results) {
  const auto takes = [](const std::string& wanted, const Label& label) {
    return wanted.empty() || lower_case(wanted) == lower_case(*label);
  };
  const auto holds = [&](const std::pair<std::string, std::string>& where) {
    const auto axis = std::ranges::find(results.sweep.axes, fold_name(where.first),
                                        [](const SweepAxis& swept) { return fold_name(swept.key); });
    return axis != results.sweep.axes.end() &&
           same_value(where.second, results.sweep.label(key.point, axis - results.sweep.axes.begin()));
  };
  return selector.metric == *key.metric && selector.scale.value_or(key.scale()) == key.scale() &&
         takes(selector.chain, key.chain) && takes(selector.region, key.region) &&
         takes(selector.profile, key.profile) && takes(selector.material, key.material) &&
         (selector.condition.empty() || fold_name(selector.condition) == fold_name(*key.condition)) &&
         std::ranges::all_of(selector.where, holds);
}

}  // namespace glint
