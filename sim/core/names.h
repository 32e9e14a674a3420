// Looking up what users name: keys, chains, stages, metrics.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.h"

namespace glint {

// The form in which names are compared: lower case, without `_` or `-`, and "color" spelt "colour".
std::string fold_name(std::string_view name);

std::string lower_case(std::string_view text);

// All of the text as a number, whatever the locale and whatever zeros lead.
template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// "unknown chain 'bx'; did you mean 'box'? Choose from ...". It suggests only what is close.
std::string unknown_name_message(std::string_view what, std::string_view name, const std::vector<std::string>& known);

// The entry of a table whose `name` matches.
template <class Table>
const auto& find_named(const Table& table, std::string_view name, std::string_view what) {
  const std::string wanted = fold_name(name);
  std::vector<std::string> known;
  for (const auto& entry : table) {
    if (fold_name(entry.name) == wanted) return entry;
    known.emplace_back(entry.name);
  }
  throw InputError("{}", unknown_name_message(what, name, known));
}

// A table entry for a plain choice.
template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

}  // namespace glint
