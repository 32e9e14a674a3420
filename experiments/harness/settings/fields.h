// Reads a mapping key by key. A key that is absent keeps the variable's value, and that default is written into the
// mapping: afterwards the tree holds the resolved settings.
#pragma once

#include <array>

#include "experiments/harness/settings/values.h"

namespace glintsim {

constexpr int kFormatVersion = 1;

// A key, and the game's name for it if that differs.
struct Key {
  std::string_view name;
  std::string_view alias{};

  Key(const char* only) : name(only) {}
  Key(std::string_view own, std::string_view other = {}) : name(own), alias(other) {}
};

class Fields {
 public:
  // An empty value counts as an empty mapping.
  Fields(Node& map, std::string_view what);

  // The key that a plain value in place of the mapping stands for, so that a setting beside it does not lose it.
  static Node& shorthand(Node& node, std::string_view key);

  // Null if absent.
  Node* get(Key key);
  // Added if absent.
  Node& section(Key key);
  Node& text_or(Key key, std::string fallback);

  template <class Number>
  void number(Key key, Number& value, Range range) {
    if (const Node* node = get(key)) {
      value = static_cast<Number>(std::is_integral_v<Number> ? as_whole(*node, range) : as_number(*node, range));
    } else {
      record(key, fmt::format("{}", value));
    }
  }

  template <size_t kCount>
  void numbers(Key key, std::array<double, kCount>& values, Range range, std::string_view form) {
    std::ranges::copy(numbers_or(key, values, range, form), values.begin());
  }
  std::vector<double> numbers_or(Key key, std::span<const double> fallback, Range range, std::string_view form);

  void flag(Key key, bool& value) { value = as_flag(text_or(key, value ? "true" : "false")); }
  void colour(Key key, Rgb& value) { value = as_colour(text_or(key, colour_text(value))); }
  void seed(Key key, uint64_t& value) { value = as_seed(text_or(key, std::to_string(value))); }

  // By default, the table's first entry.
  template <class Table>
  const auto& choice(Key key, const Table& table) {
    return as_choice(text_or(key, std::string(std::begin(table)->name)), table, key.name);
  }

  void format_version();
  // Fails on a key that nothing asked for.
  void finish() const;

  Node& node() { return map_; }

 private:
  Node& record(Key key, std::string text);

  Node& map_;
  std::vector<std::pair<std::string, Node*>> unread_;  // by folded key
  std::vector<std::string_view> known_;
};

}  // namespace glintsim
