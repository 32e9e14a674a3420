#include "experiments/harness/config/yaml/node.h"

#include <array>
#include <utility>

#include "sim/core/names.h"

namespace glint {

std::string fold_key(std::string_view key) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kAliases = {
      {{"normalsblendingmode", "normalmode"},
       {"roughnessmetalnessalpha", "surfacealpha"},
       {"alphamaskcontrast", "contrast"},
       {"diffusecolour", "tint"},
       {"usenormalalphatex", "usemask"},
       {"channels", "channel"},
       {"mmperpixel", "framing"},
       {"metallic", "metalness"}}};
  std::string folded = fold_name(key);
  for (const auto& [alias, own] : kAliases) {
    if (folded == alias) return std::string(own);
  }
  return folded;
}

const Node* Node::find(std::string_view name) const {
  if (!is_map()) return nullptr;
  const std::string wanted = fold_key(name);
  for (const Node& item : items) {
    if (fold_key(item.key) == wanted) return &item;
  }
  return nullptr;
}

Node* Node::find(std::string_view name) { return const_cast<Node*>(std::as_const(*this).find(name)); }

Node& Node::put(std::string_view name, Node value) {
  value.key = name;
  Node* existing = find(name);
  return existing != nullptr ? *existing = std::move(value) : items.emplace_back(std::move(value));
}

void Node::erase(std::string_view name) {
  std::erase_if(items, [found = find(name)](const Node& item) { return &item == found; });
}

Node Node::derived(Kind new_kind, std::string new_text) const {
  return {.kind = new_kind,
          .text = std::move(new_text),
          .key = key,
          .source = source,
          .line = line,
          .column = column,
          .layer = layer};
}

std::vector<Node*> Node::as_items() {
  if (!is_list()) return {this};
  std::vector<Node*> pointers;
  for (Node& item : items) pointers.push_back(&item);
  return pointers;
}

void replace(Node& node, Node value) {
  value.key = std::move(node.key);
  node = std::move(value);
}

bool Node::same_as(const Node& other) const {
  return kind == other.kind && text == other.text &&
         std::ranges::equal(items, other.items, [&](const Node& own, const Node& theirs) {
           return (!is_map() || own.key == theirs.key) && own.same_as(theirs);
         });
}

std::string Node::place() const { return source->has_lines ? fmt::format("{}:{}", source->name, line) : source->name; }

}  // namespace glint
