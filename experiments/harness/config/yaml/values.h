// One node as a typed value. Each failure names the place, the key and the cure.
#pragma once

#include <span>

#include "experiments/harness/config/yaml/node.h"
#include "sim/core/names.h"
#include "sim/texture/colour.h"

namespace glint {

struct Range {
  double least;
  double most;
};

constexpr Range kUnitRange = {0, 1};

const std::string& as_text(const Node& node);
double as_number(const Node& node, Range range);
int as_whole(const Node& node, Range range);
uint64_t as_seed(const Node& node);
bool as_flag(const Node& node);
Rgb as_colour(const Node& node);
// A list of exactly `count`; `form` shows it, as in "[u0, v0, u1, v1]".
std::vector<double> as_numbers(const Node& node, size_t count, Range range, std::string_view form);

bool is_number(const Node& node);
// "none", or a flag that is off.
bool is_off(const Node& node);

template <class Table>
const auto& as_choice(const Node& node, const Table& table, std::string_view what) {
  const std::string& name = as_text(node);
  return node.blame([&]() -> const auto& { return find_named(table, name, what); });
}

}  // namespace glint
