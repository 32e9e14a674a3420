// Looking up what users name: keys, chains, stages, metrics.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/support/error.h"

namespace glintsim {

// The form in which names are compared: lower case, without `_` or `-`, and "color" spelt "colour".
std::string fold_name(std::string_view name);

std::string lower_case(std::string_view text);

// "unknown chain 'bx'; did you mean 'box'? Choose from ..."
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

}  // namespace glintsim
