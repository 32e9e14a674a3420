#include "experiments/harness/model/results.h"

#include <fmt/format.h>

#include <tuple>

namespace glint {

const std::string& Label::operator*() const {
  static const std::string kEmpty;
  return text_ ? *text_ : kEmpty;
}

std::string Results::describe(const FigureKey& key) const {
  std::string text = fmt::format("{}, region {}, {}, {}, {}", *key.material, *key.region, *key.chain, *key.profile,
                                 glint::describe(key.scale()));
  if (!(*key.condition).empty()) text += fmt::format(", condition {}", *key.condition);
  for (size_t axis = 0; axis < sweep.axes.size(); ++axis)
    text += fmt::format(", {}={}", sweep.axes[axis].key, sweep.label(key.point, axis));
  return fmt::format("{}, {}", text, *key.metric);
}

void Results::note(const std::string& text) {
  if (!std::ranges::contains(notes, text)) notes.push_back(text);
}

bool Results::has_conditions() const {
  return std::ranges::any_of(figures, [](const Figure& figure) { return !(*figure.key.condition).empty(); });
}

std::vector<const Figure*> Results::thresholds() const {
  std::vector<const Figure*> firsts;
  std::set<std::tuple<uint32_t, Label, Label, Label>> seen;
  for (const Figure& figure : figures) {
    if (figure.threshold > 0 &&
        seen.emplace(figure.key.point, figure.key.material, figure.key.profile, figure.key.condition).second)
      firsts.push_back(&figure);
  }
  return firsts;
}

}  // namespace glint
