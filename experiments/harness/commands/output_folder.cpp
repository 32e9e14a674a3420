#include "experiments/harness/commands/output_folder.h"

#include <algorithm>
#include <sstream>

#include "sim/core/names.h"

namespace glint {
namespace {

// In the form that `xxh128sum --check` reads.
constexpr std::string_view kLedger = ".glintsim-files";

}  // namespace

OutputFolder::OutputFolder(Path folder, bool force, std::function<bool(const Path&)> is_input)
    : folder_(std::move(folder)), force_(force), is_input_(std::move(is_input)) {
  if (folder_.empty()) throw InputError("--out is empty; name a folder, or write . for this one");
  if (exists(std::filesystem::symlink_status(folder_)) && !std::filesystem::is_directory(folder_))
    throw InputError("{} is a file or a broken link, and --out needs a folder; choose another name", folder_.string());
  require_writable(folder_);
  remove_abandoned_files(folder_);
  if (!std::filesystem::exists(folder_ / kLedger)) return;
  std::istringstream lines{std::string(read_file(folder_ / kLedger))};
  for (std::string hash, name; lines >> hash >> std::ws && std::getline(lines, name);) ours_.emplace(name, hash);
}

void OutputFolder::claim(const std::string& name) const {
  const Path path = folder_ / name;
  require_ordinary_file(path);
  if (force_ || !std::filesystem::exists(path)) return;
  if (is_input_ && is_input_(path))
    throw InputError("{} is this bake's own input; choose another --out, or add --force to replace it", path.string());
  const auto [first, last] = ours_.equal_range(name);
  const std::string hash = first != last ? hash_bytes(read_file(path)) : "";
  if (std::any_of(first, last, [&](const auto& entry) { return entry.second == hash; })) return;
  throw InputError("{} {}; choose another --out, or add --force to replace it", path.string(),
                   first == last ? "exists, and glintsim did not write it" : "has changed since glintsim wrote it");
}

InputFilePtr OutputFolder::add(const std::string& name, std::string_view bytes) {
  claim(name);
  std::list<StagedFile> file;
  file.emplace_back(folder_ / name, bytes);
  const std::string hash = hash_bytes(bytes);
  const std::scoped_lock lock(adding_);
  added_[name] = hash;
  staged_.splice(staged_.end(), file);
  return std::make_shared<const InputFile>(folder_ / name, staged_.back().location());
}

void OutputFolder::write_ledger() const {
  std::string text;
  for (const auto& [name, hash] : ours_) text += fmt::format("{}  {}\n", hash, name);
  write_file(folder_ / kLedger, text);
}

void OutputFolder::commit() {
  // Until the last rename, the ledger knows both the old files and the new.
  ours_.insert(added_.begin(), added_.end());
  write_ledger();
  for (StagedFile& file : staged_) file.commit();
  for (const std::string& name : outdated_) {
    if (ours_.erase(name) > 0) std::filesystem::remove(folder_ / name);
  }
  for (const auto& [name, hash] : added_) {
    ours_.erase(name);
    ours_.emplace(name, hash);
  }
  write_ledger();
}

}  // namespace glint
