// Figures gathered over their seeds, and chains compared on the same seeds.
#pragma once

#include <map>

#include "experiments/harness/model/expectation.h"
#include "experiments/harness/model/results.h"
#include "experiments/harness/report/statistics.h"

namespace glint {

struct Series {
  std::vector<const Figure*> figures;  // one a seed

  const FigureKey& key() const { return figures[0]->key; }
  std::vector<double> values() const;
  Estimate mean() const { return mean_of_seeds(values()); }
};

struct Comparison {
  FigureKey key;
  Label over;  // the other chain
  Estimate difference;
  std::optional<Estimate> ratio;

  bool within_noise() const {
    return !difference.interval || (difference.interval->low <= 0 && difference.interval->high >= 0);
  }
};

// In the order of their first figures. They point into `results`.
std::vector<Series> gather_seeds(const Results& results);

// With several seeds: every pair of up to four chains, or else each chain against the first.
std::vector<Comparison> compare_chains(std::span<const Series> all);

// Whether a selector takes a figure, its seed aside.
bool selects(const Selector& selector, const FigureKey& key, const Results& results);

// Splits items by a key, keeping the order in which keys first appear.
template <class Items, class KeyOf>
auto group_by(const Items& items, const KeyOf& key_of) {
  using Item = std::remove_cvref_t<decltype(*items.begin())>;
  std::vector<std::vector<Item>> groups;
  std::map<std::invoke_result_t<KeyOf, const Item&>, size_t> places;
  for (const Item& item : items) {
    const auto [place, is_new] = places.try_emplace(key_of(item), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(item);
  }
  return groups;
}

}  // namespace glint
