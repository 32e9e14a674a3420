#include "experiments/harness/config/yaml/inputs.h"

#include <algorithm>

#include "experiments/harness/config/yaml/locate.h"
#include "experiments/harness/config/yaml/values.h"
#include "experiments/harness/config/yaml/yaml.h"

namespace glint {

bool has_mark(std::string_view text, std::string_view mark) { return lower_case(text).contains(mark); }

std::string fill_mark(std::string text, std::string_view mark, uint64_t number) {
  while (has_mark(text, mark)) text.replace(lower_case(text).find(mark), mark.size(), std::to_string(number));
  return text;
}

namespace {

std::vector<Path> paths_named(const Node& node, std::optional<uint64_t> seed) {
  const std::string& text = node.text;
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
  return paths;
}

}  // namespace

InputFilePtr Inputs::open(const Path& path) {
  InputFilePtr& file = files_[std::filesystem::weakly_canonical(path)];
  if (!file) file = std::make_shared<const InputFile>(path);
  return file;
}

std::vector<InputFilePtr> Inputs::files(const Node& name, std::optional<uint64_t> seed) {
  if (!name.files.empty()) return name.files;
  const std::scoped_lock lock(guard_);
  const std::pair key(name_of(name), has_mark(as_text(name), kSeedMark) ? seed : std::nullopt);
  if (!named_.contains(key)) {
    for (const Path& path : paths_named(name, seed)) named_[key].push_back(open(path));
  }
  return named_[key];
}

Node Inputs::document(const Path& path, bool hides_built_in) {
  const std::scoped_lock lock(guard_);
  if (!documents_.contains(path)) documents_[path] = load_yaml(InputFile(path), hides_built_in);
  open(path);
  return documents_[path];
}

void Inputs::remember(const Node& name, const Node& mapping) {
  const std::scoped_lock lock(guard_);
  if (name.is_text()) mappings_.try_emplace(name_of(name), mapping);
}

void Inputs::write_out(Node& tree) const {
  const std::scoped_lock lock(guard_);
  for_each_node(tree, [&](Node& node) {
    const auto mapping = mappings_.find(name_of(node));
    if (node.is_text() && mapping != mappings_.end()) replace(node, mapping->second);
  });
}

bool Inputs::holds(const Path& path) const {
  const std::scoped_lock lock(guard_);
  return std::ranges::any_of(files_, [&](const auto& entry) {
    std::error_code absent;
    return std::filesystem::equivalent(entry.first, path, absent);
  });
}

// The copies go by their contents, so a study is the same wherever its files were.
void Inputs::archive_files(Node& name, std::span<const uint64_t> seeds, std::map<std::string, InputFilePtr>& copies) {
  const bool by_seed = has_mark(name.text, kSeedMark);
  std::map<uint64_t, std::vector<InputFilePtr>> of_seed;
  for (const uint64_t seed : by_seed ? seeds : std::span<const uint64_t>()) of_seed[seed] = files(name, seed);
  if (!by_seed) of_seed[0] = name.array ? name.array->files() : files(name);
  std::string hashes;
  bool by_level = false;
  for (const auto& [seed, levels] : of_seed) {
    for (const InputFilePtr& file : levels) hashes += file->hash();
    by_level = by_level || levels.size() > 1;
  }
  const Path first = of_seed.begin()->second[0]->path();
  name.text = fmt::format("inputs/{}/{}{}", hash_bytes(hashes).substr(0, 12), by_seed ? "seed{seed}_" : "",
                          by_level  ? "level{level}" + first.extension().string()
                          : by_seed ? "map" + first.extension().string()
                                    : first.filename().string());
  for (const auto& [seed, levels] : of_seed) {
    for (size_t level = 0; level < levels.size(); ++level)
      copies[fill_mark(fill_mark(name.text, kLevelMark, level), kSeedMark, seed)] = levels[level];
  }
}

void Inputs::archive(Node& tree, std::span<const uint64_t> seeds, std::map<std::string, InputFilePtr>& copies) {
  const std::scoped_lock lock(guard_);
  for_each_node(tree, [&](Node& node) {
    if (!node.is_text()) return;
    const auto named = named_.lower_bound({name_of(node), std::nullopt});
    if (node.array || (named != named_.end() && named->first.first == name_of(node)))
      archive_files(node, seeds, copies);
  });
  write_out(tree);
}

}  // namespace glint
