#include "sim/core/names.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace glint {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::string fold_name(std::string_view name) {
  std::string folded = lower_case(name);
  std::erase_if(folded, [](char letter) { return letter == '_' || letter == '-'; });
  if (const size_t at = folded.find("color"); at != std::string::npos) folded.insert(at + 4, 1, 'u');
  return folded;
}

std::string unknown_name_message(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return fmt::format("unknown {} '{}'; there are none to choose from", what, name);
  const std::string wanted = fold_name(name);
  const auto distance = [&](const std::string& candidate) {
    const std::string folded = fold_name(candidate);
    return wanted.size() >= 3 && folded.starts_with(wanted) ? 0 : edit_distance(wanted, folded);
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  const bool close = distance(nearest) <= (wanted.size() + 2) / 3 && 2 * distance(nearest) <= nearest.size();
  return fmt::format("unknown {} '{}'; {} from {}", what, name,
                     close ? fmt::format("did you mean '{}'? Choose", nearest) : "choose", fmt::join(known, ", "));
}

}  // namespace glint
