#include "experiments/harness/config/yaml/inputs.h"

#include <algorithm>

#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/values.h"

namespace glint {

bool has_mark(std::string_view text, std::string_view mark) { return lower_case(text).find(mark) != std::string::npos; }

std::string fill_mark(std::string text, std::string_view mark, uint64_t number) {
  while (has_mark(text, mark)) text.replace(lower_case(text).find(mark), mark.size(), std::to_string(number));
  return text;
}

const std::vector<InputFilePtr>& Inputs::resolve(Node& node, std::optional<uint64_t> seed) {
  if (node.in_memory) return node.files;
  const std::string& text = as_text(node);
  if (!seed && has_mark(text, kSeedMark)) node.fail("this path holds {}, so the experiment needs `seeds`", kSeedMark);
  const auto path_of = [&](int level) {
    const std::string name = fill_mark(fill_mark(text, kLevelMark, level), kSeedMark, seed.value_or(0));
    return node.blame([&] { return resolve_path(node.source->folder, name); });
  };
  std::vector<Path> paths = {path_of(0)};
  if (!path_exists(paths[0])) {
    node.fail("there is no file {}; paths start from {} folder", paths[0].string(),
              node.source->has_lines ? "this file's" : "the current");
  }
  constexpr int kMostLevels = 15;
  for (int level = 1; has_mark(text, kLevelMark) && level < kMostLevels; ++level) {
    const Path path = path_of(level);
    if (!path_exists(path)) continue;
    if (std::ssize(paths) < level)
      node.fail("{} is missing, but later levels are there; restore it",
                path_of(static_cast<int>(paths.size())).string());
    paths.push_back(path);
  }
  const std::scoped_lock lock(guard_);
  names_.emplace(node.source->folder, text);
  node.files.clear();
  for (const Path& path : paths) {
    InputFilePtr& file = files_[std::filesystem::weakly_canonical(path)];
    if (!file) file = std::make_shared<const InputFile>(path);
    node.files.push_back(file);
  }
  return node.files;
}

bool Inputs::was_resolved(const Node& node) const {
  const std::scoped_lock lock(guard_);
  return node.in_memory || names_.contains({node.source->folder, node.text});
}

void Inputs::add_document(const Path& path) {
  const std::scoped_lock lock(guard_);
  documents_.insert(path);
}

bool Inputs::holds(const Path& path) const {
  const auto same = [&](const Path& own) {
    std::error_code absent;
    return std::filesystem::equivalent(own, path, absent);
  };
  const std::scoped_lock lock(guard_);
  return path_exists(path) && (std::ranges::any_of(documents_, same) ||
                               std::ranges::any_of(files_, [&](const auto& entry) { return same(entry.first); }));
}

std::string digest_of(const Node& node) {
  std::vector<std::string> parts;
  for (const InputFilePtr& file : node.files)
    parts.push_back(file->hash() + lower_case(file->path().extension().string()));
  for (const Node& item : node.items)
    parts.push_back((node.is_map() ? fold_key(item.key) : "") + '=' + digest_of(item));
  if (node.is_map()) std::ranges::sort(parts);
  std::string text = fmt::format("{}:{}", static_cast<int>(node.kind), node.files.empty() ? node.text : "");
  for (const std::string& part : parts) text.append(1, '\n').append(part);
  return hash_bytes(text);
}

}  // namespace glint
