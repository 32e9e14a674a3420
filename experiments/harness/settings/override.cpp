#include "experiments/harness/settings/override.h"

#include "sim/support/names.h"

namespace glintsim {
namespace {

// Whether the path starts with this whole step. A name may hold dots of its own.
bool starts_with_step(std::string_view path, std::string_view step) {
  return lower_case(path.substr(0, step.size())) == lower_case(step) &&
         (path.size() == step.size() || path[step.size()] == '.');
}

void set_after(Node& node, std::string_view path, size_t step_length, const Node& value) {
  if (step_length < path.size()) return set_value(node, path.substr(step_length + 1), value);
  std::string key = std::move(node.key);
  node = value;
  node.key = std::move(key);
}

void set_in_list(Node& list, std::string_view path, const Node& value) {
  if (starts_with_step(path, "*")) {
    for (Node& item : list.items) set_after(item, path, 1, value);
    return;
  }
  std::vector<std::string> steps;
  Node* best = nullptr;
  size_t best_length = 0;
  for (Node& item : list.items) {
    const Node* name = item.find("name");
    const std::string index = std::to_string(steps.size());
    for (const std::string& step : {steps.emplace_back(name != nullptr ? name->text : index), index}) {
      if (step.size() > best_length && starts_with_step(path, step))
        std::tie(best, best_length) = std::pair(&item, step.size());
    }
  }
  if (best == nullptr)
    value.fail("{}", unknown_name_message("entry of " + list.key, path.substr(0, path.find('.')), steps));
  set_after(*best, path, best_length, value);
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

}  // namespace glintsim
