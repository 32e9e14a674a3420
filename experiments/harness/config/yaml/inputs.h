// The files that an experiment names. Each is opened through one InputFile, however often it is named.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "experiments/harness/config/yaml/node.h"

namespace glint {

class Inputs {
 public:
  // The file that a node names, or one for each level if the name holds {level}. {seed} stands for the seed. Records
  // them in the node.
  const std::vector<InputFilePtr>& resolve(Node& node, std::optional<uint64_t> seed = {});
  // Whether `resolve` has been asked for a node with this text and folder.
  bool was_resolved(const Node& node) const;

  // What `make` makes of a file with these settings. It is made once, however many conditions name it.
  template <class Made, class Make>
  std::shared_ptr<const Made> shared(const InputFile& file, const std::string& settings, const Make& make) {
    const std::scoped_lock lock(making_);
    std::shared_ptr<const void>& made = made_[{file.path(), settings}];
    if (!made) made = std::shared_ptr<const Made>(new Made(make()));
    return std::static_pointer_cast<const Made>(made);
  }

  void add_document(const Path& path);
  bool holds(const Path& path) const;

 private:
  mutable std::mutex guard_;
  std::map<Path, InputFilePtr> files_;
  std::set<Path> documents_;
  std::mutex making_;
  std::map<std::pair<Path, std::string>, std::shared_ptr<const void>> made_;
  std::set<std::pair<Path, std::string>> names_;
};

constexpr std::string_view kSeedMark = "{seed}";
constexpr std::string_view kLevelMark = "{level}";

bool has_mark(std::string_view text, std::string_view mark);
// With each mark, in any letter case, replaced.
std::string fill_mark(std::string text, std::string_view mark, uint64_t number);

// Of resolved settings, whatever the order of their keys. A path counts by the contents and endings of its files.
std::string digest_of(const Node& node);

// What the readers of one material share.
struct Reading {
  Inputs& inputs;
  std::optional<uint64_t> seed{};
};

}  // namespace glint
