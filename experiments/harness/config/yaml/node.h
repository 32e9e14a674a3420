// A YAML document as a tree that remembers where each value was written.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.h"
#include "sim/core/files.h"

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
  std::vector<InputFilePtr> files{};  // where the text was read as a path: the files that it names
  bool in_memory = false;             // a caller gave those files

  bool is_text() const { return kind == Kind::kText; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }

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

// Calls `visit` on a node and all that it holds.
template <class AnyNode, class Visit>
void for_each_node(AnyNode& node, const Visit& visit) {
  visit(node);
  for (auto& item : node.items) for_each_node(item, visit);
}

}  // namespace glint
