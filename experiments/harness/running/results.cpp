#include "experiments/harness/running/results.h"

#include <fmt/core.h>

#include <mutex>

namespace glintsim {

Label::Label(std::string_view text) {
  static std::mutex guard;
  static std::set<std::string, std::less<>> texts;
  const std::scoped_lock lock(guard);
  const auto found = texts.find(text);
  text_ = &*(found != texts.end() ? found : texts.emplace(text).first);
}

const std::string& Results::swept_value(size_t point, size_t axis) const {
  for (size_t later = axis + 1; later < sweep.size(); ++later) point /= sweep[later].labels.size();
  return sweep[axis].labels[point % sweep[axis].labels.size()];
}

std::string Results::describe(const FigureKey& key) const {
  std::string text = fmt::format("{}, region {}, {}, {}, {}", *key.material, *key.region, *key.chain, *key.profile,
                                 glintsim::describe(key.scale()));
  for (size_t axis = 0; axis < sweep.size(); ++axis)
    text += fmt::format(", {}={}", sweep[axis].key, swept_value(key.point, axis));
  return fmt::format("{}, {}", text, *key.metric);
}

void Results::note(const std::string& text) {
  if (std::ranges::count(notes, text) == 0) notes.push_back(text);
}

std::string describe(const Scale& scale) {
  return scale.by_level() ? fmt::format("level {}", scale.level) : fmt::format("{} mm per pixel", scale.mm_per_pixel);
}

}  // namespace glintsim
