// A YAML document as a tree that remembers where each value was written.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.h"
#include "sim/formats/array_image.h"

namespace glint {

struct Source {
  std::string name;  // for messages
  Path folder{};     // that relative paths start from
  bool has_lines = true;
  bool built_in = false;
  bool hides_built_in = false;  // of the same name
};

// As `fold_name`, and one name for a key that has two, such as the game's and ours.
std::string fold_key(std::string_view key);

struct Node {
  enum class Kind : std::uint8_t { kEmpty, kText, kList, kMap };

  Kind kind = Kind::kEmpty;
  std::string text{};
  std::list<Node> items{};
  std::string key{};  // in the map that holds it
  std::shared_ptr<const Source> source{};
  int line = 0;
  int column = 0;
  int layer = 0;  // which setting or swept key put it there; a later one has a higher number, and a file has 0
  // What the text stands for, where it is not a path to look up.
  std::vector<InputFilePtr> files{};
  std::shared_ptr<const ArrayImage> array{};

  bool is_text() const { return kind == Kind::kText; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }
  bool is_setting() const { return layer > 0 && !source->has_lines; }

  // Keys match as `fold_key` has them.
  Node* find(std::string_view name);
  const Node* find(std::string_view name) const;
  // Replaces the key's value, or adds it.
  Node& put(std::string_view name, Node value);
  void erase(std::string_view name);
  // A value from the same place.
  Node derived(Kind new_kind, std::string new_text = {}) const;
  // A list's items, or else the node itself.
  std::vector<Node*> as_items();

  // Whether another has the same keys and values.
  bool same_as(const Node& other) const;
  // "lid.yaml:12"
  std::string place() const;

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) const {
    throw InputError("{}: {}", place(), fmt::format(message, std::forward<Args>(args)...));
  }

  // Runs `work`, and puts this place before the message of any InputError.
  template <class Work>
  decltype(auto) blame(const Work& work) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail("{}", error.what());
    }
  }
};

// It keeps its key.
void replace(Node& node, Node value);

// Calls `visit` on a node and all that it holds.
template <class AnyNode, class Visit>
void for_each_node(AnyNode& node, const Visit& visit) {
  visit(node);
  for (auto& item : node.items) for_each_node(item, visit);
}

}  // namespace glint
