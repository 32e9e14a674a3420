#include "experiments/harness/settings/node.h"

#include <utility>

#include "sim/support/names.h"

namespace glintsim {

const Node* Node::find(std::string_view name) const {
  if (!is_map()) return nullptr;
  const std::string wanted = fold_name(name);
  for (const Node& item : items) {
    if (fold_name(item.key) == wanted) return &item;
  }
  return nullptr;
}

Node* Node::find(std::string_view name) { return const_cast<Node*>(std::as_const(*this).find(name)); }

Node& Node::put(std::string_view name, Node value) {
  value.key = name;
  Node* existing = find(name);
  return existing != nullptr ? *existing = std::move(value) : items.emplace_back(std::move(value));
}

Node Node::derived(Kind new_kind, std::string new_text) const {
  return {.kind = new_kind, .text = std::move(new_text), .key = key, .source = source, .line = line};
}

std::vector<Node*> Node::as_items() {
  if (!is_list()) return {this};
  std::vector<Node*> pointers;
  for (Node& item : items) pointers.push_back(&item);
  return pointers;
}

std::string Node::place() const { return source->has_lines ? fmt::format("{}:{}", source->name, line) : source->name; }

}  // namespace glintsim
