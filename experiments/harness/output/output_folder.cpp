#include "experiments/harness/output/output_folder.h"

#include <algorithm>
#include <sstream>

#include "experiments/harness/running/fingerprint.h"
#include "sim/support/names.h"

namespace glintsim {
namespace {

// In the form that `xxh128sum --check` reads.
constexpr std::string_view kLedger = ".glintsim-files";

}  // namespace

OutputFolder::OutputFolder(Path folder, bool force) : folder_(std::move(folder)), force_(force) {
  if (std::filesystem::exists(folder_) && !std::filesystem::is_directory(folder_)) {
    throw InputError("{} is a file, and --out needs a folder; choose another name", folder_.string());
  }
  if (!std::filesystem::exists(folder_ / kLedger)) return;
  std::istringstream lines(read_file(folder_ / kLedger));
  for (std::string hash, name; lines >> hash >> std::ws && std::getline(lines, name);) ours_.emplace(name, hash);
}

void OutputFolder::claim(const std::string& name) const {
  const Path path = folder_ / name;
  if (force_ || !std::filesystem::exists(path)) return;
  const auto [first, last] = ours_.equal_range(name);
  const std::string hash = first != last ? hash_bytes(read_file(path)) : "";
  if (std::any_of(first, last, [&](const auto& entry) { return entry.second == hash; })) return;
  throw InputError("{} {}; choose another --out, or add --force to replace it", path.string(),
                   first == last ? "exists, and glintsim did not write it" : "has changed since glintsim wrote it");
}

void OutputFolder::add(const std::string& name, std::string_view bytes) {
  claim(name);
  std::list<StagedFile> file;
  file.emplace_back(folder_ / name, bytes);
  const std::string hash = hash_bytes(bytes);
  const std::scoped_lock lock(adding_);
  added_[name] = hash;
  staged_.splice(staged_.end(), file);
}

std::map<std::string, std::string> OutputFolder::carry_inputs(Node& settings) {
  Fingerprints fingerprints;
  std::map<std::string, std::string> hashes;
  for_each_node(settings, [&](Node& node) {
    if (node.files.empty()) return;
    const std::string folder = "inputs/" + fingerprints.of_settings(node).substr(0, 12);
    const auto name_of = [&](std::string_view level) {
      return node.files.size() == 1 ? fmt::format("{}/{}", folder, node.files[0].filename().string())
                                    : fmt::format("{}/level{}{}", folder, level, node.files[0].extension().string());
    };
    for (size_t level = 0; level < node.files.size(); ++level) {
      const std::string name = name_of(std::to_string(level));
      if (hashes.emplace(name, fingerprints.of_file(node.files[level])).second) add(name, read_file(node.files[level]));
    }
    node.text = name_of("{level}");
  });
  return hashes;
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
  for (const auto& [name, hash] : added_) {
    ours_.erase(name);
    ours_.emplace(name, hash);
  }
  write_ledger();
}

}  // namespace glintsim
