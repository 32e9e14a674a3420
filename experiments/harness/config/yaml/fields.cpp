#include "experiments/harness/config/yaml/fields.h"

namespace glint {

Fields::Fields(Node& map, std::string_view what) : map_(map) {
  if (map.kind == Node::Kind::kEmpty) map.kind = Node::Kind::kMap;
  if (!map.is_map()) map.fail("{} must be a mapping of keys to values, with a space after each colon", what);
  for (Node& item : map.items) {
    // In braces, 0,15 is the value 0 and then the key 15.
    if (item.kind == Node::Kind::kEmpty && !item.key.empty() &&
        item.key.find_first_not_of("0123456789") == std::string::npos) {
      item.fail("',{}' looks like a decimal comma; write a point, as in 0.{}", item.key, item.key);
    }
    unread_.emplace_back(fold_key(item.key), &item);
  }
}

Node& Fields::shorthand(Node& node, std::string_view key) {
  if (node.text.empty()) return node;
  Node plain = node;
  plain.kind = Node::Kind::kText;
  plain.items.clear();
  node.kind = Node::Kind::kMap;
  node.text.clear();
  if (node.find(key) == nullptr) node.put(key, std::move(plain));
  return node;
}

Node* Fields::get(std::string_view key) {
  known_.push_back(key);
  const auto entry = std::ranges::find(unread_, fold_key(key), &std::pair<std::string, Node*>::first);
  if (entry == unread_.end()) return nullptr;
  Node* found = entry->second;
  unread_.erase(entry);
  return found;
}

Node& Fields::record(std::string_view key, std::string text) {
  Node& node = map_.items.emplace_back(map_.derived(Node::Kind::kText, std::move(text)));
  node.key = key;
  return node;
}

Node& Fields::section(std::string_view key) {
  if (Node* node = get(key)) return *node;
  Node& added = record(key, {});
  added.kind = Node::Kind::kMap;
  return added;
}

Node& Fields::text_or(std::string_view key, std::string fallback) {
  Node* node = get(key);  // NOLINT(misc-const-correctness): it is returned for change
  return node != nullptr ? *node : record(key, std::move(fallback));
}

std::vector<double> Fields::numbers_or(std::string_view key, std::span<const double> fallback, Range range,
                                       std::string_view form) {
  if (const Node* node = get(key)) return as_numbers(*node, fallback.size(), range, form);
  Node& list = record(key, {});
  list.kind = Node::Kind::kList;
  for (const double value : fallback) list.items.push_back(list.derived(Node::Kind::kText, fmt::format("{}", value)));
  return {fallback.begin(), fallback.end()};
}

void Fields::format_version() {
  const Node& node = text_or("format", std::to_string(kFormatVersion));
  if (as_whole(node, {1, 1e9}) > kFormatVersion) {
    node.fail("format {} is newer than this glintsim, which reads up to format {}; upgrade glintsim", node.text,
              kFormatVersion);
  }
}

void Fields::finish() const {
  if (unread_.empty()) return;
  const Node& item = *unread_[0].second;
  item.fail("{}", unknown_name_message("key", item.key, {known_.begin(), known_.end()}));
}

}  // namespace glint
