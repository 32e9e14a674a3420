// The one door by which an experiment's files come in. Each has one content for as long as the experiment lasts, and
// can be copied into an archive. It may be used from several threads.
#pragma once

#include <any>
#include <map>
#include <mutex>
#include <span>
#include <typeindex>

#include "experiments/harness/config/yaml/node.h"

namespace glint {

class Inputs {
 public:
  // The file that a node names, or one for each level if the name holds {level}. {seed} stands for the seed.
  std::vector<InputFilePtr> files(const Node& name, std::optional<uint64_t> seed = {});
  // A YAML or JSON file, which is read once.
  Node document(const Path& path, bool hides_built_in = false);
  // Records that a name stands for a mapping, which an archive then holds in its place.
  void remember(const Node& name, const Node& mapping);

  // What `make` makes of a file with these settings. The points that name it share one, which lasts while any
  // of them does, or until the next of its kind is made.
  template <class Made, class Settings, class Make>
  std::shared_ptr<const Made> shared(const InputFile& file, const Settings& settings, const Make& make) {
    const std::scoped_lock lock(making_);
    using Entry = std::pair<Settings, std::weak_ptr<const Made>>;
    for (const std::any& made : made_[&file]) {
      const auto* entry = std::any_cast<Entry>(&made);
      if (entry == nullptr || entry->first != settings) continue;
      if (std::shared_ptr<const Made> alive = entry->second.lock()) return alive;
    }
    latest_.erase(typeid(Made));
    std::shared_ptr<const Made> made(new Made(make()));
    made_[&file].emplace_back(Entry(settings, made));
    latest_[typeid(Made)] = made;
    return made;
  }

  // Puts the mapping that each name stands for in its place.
  void write_out(Node& tree) const;

  bool holds(const Path& path) const;
  // Points each name in a tree that came through here at a copy, and adds the copies by those names.
  void archive(Node& tree, std::span<const uint64_t> seeds, std::map<std::string, InputFilePtr>& copies);

 private:
  // A node and its copies. Other text that is spelt the same, such as a material's name, is not a path.
  using Name = std::tuple<std::shared_ptr<const Source>, int, int, std::string>;
  static Name name_of(const Node& node) { return {node.source, node.line, node.column, node.text}; }

  InputFilePtr open(const Path& path);
  void archive_files(Node& name, std::span<const uint64_t> seeds, std::map<std::string, InputFilePtr>& copies);

  mutable std::recursive_mutex guard_;
  std::map<Path, InputFilePtr> files_;
  std::map<Path, Node> documents_;
  std::map<std::pair<Name, std::optional<uint64_t>>, std::vector<InputFilePtr>> named_;
  std::map<Name, Node> mappings_;
  std::mutex making_;
  std::map<const InputFile*, std::vector<std::any>> made_;
  std::map<std::type_index, std::shared_ptr<const void>> latest_;
};

constexpr std::string_view kSeedMark = "{seed}";
constexpr std::string_view kLevelMark = "{level}";
bool has_mark(std::string_view text, std::string_view mark);
// With each mark, in any letter case, replaced.
std::string fill_mark(std::string text, std::string_view mark, uint64_t number);

// What the readers of one material share.
struct Reading {
  Inputs& inputs;
  std::optional<uint64_t> seed{};
};

}  // namespace glint
