#include "experiments/harness/settings/fields.h"

namespace glintsim {

Fields::Fields(Node& map, std::string_view what) : map_(map) {
  if (map.kind == Node::Kind::kEmpty) map.kind = Node::Kind::kMap;
  if (!map.is_map()) map.fail("{} must be a mapping of keys to values, with a space after each colon", what);
  for (Node& item : map.items) {
    // In braces, 0,15 is the value 0 and then the key 15.
    if (item.kind == Node::Kind::kEmpty && !item.key.empty() &&
        item.key.find_first_not_of("0123456789") == std::string::npos) {
      item.fail("',{}' looks like a decimal comma; write a point, as in 0.{}", item.key, item.key);
    }
    unread_.emplace_back(fold_name(item.key), &item);
  }
}

Node& Fields::shorthand(Node& node, std::string_view key) {
  if (node.text.empty()) return node;
  node.kind = Node::Kind::kMap;
  std::string text = std::exchange(node.text, {});
  if (node.find(key) == nullptr) node.put(key, node.derived(Node::Kind::kText, std::move(text)));
  return node;
}

Node* Fields::get(Key key) {
  known_.push_back(key.name);
  const std::string name = fold_name(key.name);
  const std::string alias = fold_name(key.alias);
  Node* found = nullptr;
  std::erase_if(unread_, [&](const auto& entry) {
    if (entry.first != name && (alias.empty() || entry.first != alias)) return false;
    if (found != nullptr) entry.second->fail("{} and {} are the same setting; remove one", key.name, key.alias);
    found = entry.second;
    return true;
  });
  return found;
}

Node& Fields::record(Key key, std::string text) {
  Node& node = map_.items.emplace_back(map_.derived(Node::Kind::kText, std::move(text)));
  node.key = key.name;
  return node;
}

Node& Fields::section(Key key) {
  if (Node* node = get(key)) return *node;
  Node& added = record(key, {});
  added.kind = Node::Kind::kMap;
  return added;
}

Node& Fields::text_or(Key key, std::string fallback) {
  Node* node = get(key);
  return node != nullptr ? *node : record(key, std::move(fallback));
}

std::vector<double> Fields::numbers_or(Key key, std::span<const double> fallback, Range range, std::string_view form) {
  if (const Node* node = get(key)) return as_numbers(*node, fallback.size(), range, form);
  Node& list = record(key, {});
  list.kind = Node::Kind::kList;
  for (const double value : fallback) list.items.push_back(list.derived(Node::Kind::kText, fmt::format("{}", value)));
  return {fallback.begin(), fallback.end()};
}

void Fields::format_version() {
  const Node& node = text_or("format", std::to_string(kFormatVersion));
  if (as_whole(node, {1, 1e9}) > kFormatVersion) {
    node.fail("format {} is newer than this glintsim, which reads format {}; upgrade glintsim", node.text,
              kFormatVersion);
  }
}

void Fields::finish() const {
  if (unread_.empty()) return;
  const Node& item = *unread_[0].second;
  item.fail("{}", unknown_name_message("key", item.key, {known_.begin(), known_.end()}));
}

}  // namespace glintsim
