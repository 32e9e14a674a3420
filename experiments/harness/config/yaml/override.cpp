#include "experiments/harness/config/yaml/override.h"

#include "sim/core/names.h"

namespace glint {
namespace {

// Whether the path starts with this whole step. A name may hold dots of its own.
bool starts_with_step(std::string_view path, std::string_view step) {
  return lower_case(path.substr(0, step.size())) == lower_case(step) &&
         (path.size() == step.size() || path[step.size()] == '.');
}

void set_after(Node& node, std::string_view path, size_t step_length, const Node& value) {
  step_length < path.size() ? set_value(node, path.substr(step_length + 1), value) : replace(node, value);
}

void set_in_list(Node& list, std::string_view path, const Node& value) {
  const std::vector<Node*> items = list.as_items();
  if (starts_with_step(path, "*")) {
    for (Node* item : items) set_after(*item, path, 1, value);
    return;
  }
  std::vector<std::string> steps;
  size_t best = 0;
  size_t best_length = 0;
  for (size_t i = 0; i < items.size(); ++i) {
    const Node* name = items[i]->find("name");
    const std::string index = std::to_string(i);
    for (const std::string& step :
         {steps.emplace_back(name != nullptr ? name->text : index), index, kIndexMark + index}) {
      if (step.size() > best_length && starts_with_step(path, step))
        std::tie(best, best_length) = std::pair(i, step.size());
    }
  }
  if (best_length == 0)
    value.fail("{}", unknown_name_message("entry of " + list.key, path.substr(0, path.find('.')), steps));
  set_after(*items[best], path, best_length, value);
}

}  // namespace

void set_value(Node& root, std::string_view path, const Node& value) {
  if (root.is_list()) return set_in_list(root, path, value);
  root.kind = Node::Kind::kMap;  // any text stays, for Fields::shorthand
  const std::string_view step = path.substr(0, path.find('.'));
  Node* child = root.find(step);
  set_after(child != nullptr ? *child : root.put(step, value.derived(Node::Kind::kEmpty)), path, step.size(), value);
}

void merge_into(Node& base, const Node& changes) {
  for (const Node& change : changes.items) {
    Node* own = base.find(change.key);
    if (own != nullptr && own->is_map() && change.is_map()) {
      merge_into(*own, change);
    } else {
      base.put(change.key, change);
    }
  }
}

void add_note(Node& material, std::string text) {
  Node notes = material.derived(Node::Kind::kList);
  if (Node* earlier = material.find("notes")) {
    for (const Node* note : earlier->as_items()) notes.items.push_back(*note);
  }
  notes.items.push_back(material.derived(Node::Kind::kText, std::move(text)));
  material.put("notes", std::move(notes));
}

}  // namespace glint
