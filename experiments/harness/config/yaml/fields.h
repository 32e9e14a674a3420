// Reads a mapping key by key. A key that is absent keeps the variable's value, and that default is written into the
// mapping: afterwards the tree holds the resolved settings.
#pragma once

#include <array>

#include "experiments/harness/config/yaml/values.h"
#include "experiments/harness/model/material_spec.h"

namespace glint {

constexpr int kFormatVersion = 2;

class Fields {
 public:
  // An empty value counts as an empty mapping.
  Fields(Node& map, std::string_view what);

  // The key that a plain value in place of the mapping stands for, so that a setting beside it does not lose it.
  static Node& shorthand(Node& node, std::string_view key);

  // Null if absent.
  Node* get(std::string_view key);
  // Added if absent.
  Node& section(std::string_view key);
  Node& text_or(std::string_view key, std::string fallback);

  template <class Number>
  void number(std::string_view key, Number& value, Range range) {
    if (const Node* node = get(key)) {
      value = static_cast<Number>(std::is_integral_v<Number> ? as_whole(*node, range) : as_number(*node, range));
    } else {
      record(key, fmt::format("{}", value));
    }
  }

  template <size_t kCount>
  void numbers(std::string_view key, std::array<double, kCount>& values, Range range, std::string_view form) {
    std::ranges::copy(numbers_or(key, values, range, form), values.begin());
  }
  std::vector<double> numbers_or(std::string_view key, std::span<const double> fallback, Range range,
                                 std::string_view form);

  void flag(std::string_view key, bool& value) { value = as_flag(text_or(key, value ? "true" : "false")); }
  void colour(std::string_view key, Rgb& value) { value = as_colour(text_or(key, colour_text(value))); }
  void seed(std::string_view key, uint64_t& value) { value = as_seed(text_or(key, std::to_string(value))); }

  // By default, the table's first entry.
  template <class Table>
  const auto& choice(std::string_view key, const Table& table) {
    return as_choice(text_or(key, std::string(std::begin(table)->name)), table, key);
  }

  void format_version();
  // Fails on a key that nothing asked for.
  void finish() const;

  Node& node() { return map_; }

 private:
  Node& record(std::string_view key, std::string text);

  Node& map_;
  std::vector<std::pair<std::string, Node*>> unread_;  // by folded key
  std::vector<std::string_view> known_;
};

}  // namespace glint
