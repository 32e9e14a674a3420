#include "experiments/harness/config/yaml/values.h"

#include <cmath>
#include <optional>

namespace glint {
namespace {

std::string subject(const Node& node) { return node.key.empty() ? "this value" : node.key; }

std::optional<bool> parse_flag(const std::string& text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

}  // namespace

const std::string& as_text(const Node& node) {
  if (node.kind == Node::Kind::kEmpty)
    node.fail("{} has no value; give it one, and quote text that starts with #", subject(node));
  if (!node.is_text()) node.fail("{} must be one value, not a list or a mapping", subject(node));
  return node.text;
}

double as_number(const Node& node, Range range) {
  const std::string& text = as_text(node);
  const std::optional<double> number = parse_number<double>(text);
  if (number && *number >= range.least && *number <= range.most) return *number;
  std::string cure;
  if (std::string dotted = text; text.contains(',')) {
    std::ranges::replace(dotted, ',', '.');
    cure = parse_number<double>(dotted) ? fmt::format("; for a decimal comma write a point, as in {}", dotted)
                                        : "; to try several values, use `sweep`";
  } else if (const auto pct = parse_number<double>(text.substr(0, text.find_first_of(" %")));
             range.most == 1 && pct > 1 && pct <= 100) {
    cure = fmt::format("; it is a share, so for {} % write {}", *pct, *pct / 100);
  }
  node.fail("{} is {}, and must be a number from {} to {}{}", subject(node), text, range.least, range.most, cure);
}

int as_whole(const Node& node, Range range) {
  const double number = as_number(node, range);
  if (number != std::floor(number)) node.fail("{} is {}, and must be a whole number", subject(node), node.text);
  return static_cast<int>(number);
}

uint64_t as_seed(const Node& node) {
  const std::optional<uint64_t> seed = parse_number<uint64_t>(as_text(node));
  if (!seed) node.fail("a seed must be a whole number from 0 to 2^64 − 1, not {}", node.text);
  return *seed;
}

bool as_flag(const Node& node) {
  const std::optional<bool> flag = parse_flag(as_text(node));
  if (!flag) node.fail("{} is {}, and must be true or false", subject(node), node.text);
  return *flag;
}

Rgb as_colour(const Node& node) {
  if (node.kind == Node::Kind::kEmpty)
    node.fail("{} is empty, as # starts a comment; quote it, as in \"#e8c46a\"", subject(node));
  const std::string_view digits = std::string_view(as_text(node)).substr(node.text.starts_with('#') ? 1 : 0);
  const std::optional<unsigned> code = parse_number<unsigned>(digits, 16);
  if (digits.size() != 6 || !code)
    node.fail("{} is {}, and must be six hex digits of sRGB, as in \"#e8c46a\"", subject(node), node.text);
  return from_hex(*code);
}

std::vector<double> as_numbers(const Node& node, size_t count, Range range, std::string_view form) {
  if (!node.is_list() || node.items.size() != count) {
    node.fail("{} must be {}{}", subject(node), form,
              node.items.size() > count ? "; write decimals with a point, not a comma" : "");
  }
  std::vector<double> numbers;
  for (Node item : node.items) {
    item.key = node.key;
    numbers.push_back(as_number(item, range));
  }
  return numbers;
}

bool is_number(const Node& node) {
  std::string dotted = node.text;
  std::ranges::replace(dotted, ',', '.');  // so that `as_number` gets to explain the comma
  return node.is_text() && parse_number<double>(dotted);
}

bool is_off(const Node& node) {
  return node.is_text() && (lower_case(node.text) == "none" || parse_flag(node.text) == false);
}

}  // namespace glint
