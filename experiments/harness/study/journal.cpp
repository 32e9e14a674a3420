#include "experiments/harness/study/journal.h"

#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include "sim/core/error.h"

namespace glint {

Journal::Journal(Path path, bool force) : path_(std::move(path)) {
  if (!std::filesystem::exists(path_) || read(path_, false)) return;
  if (!force)
    throw InputError("{} exists, and glintsim did not write it; choose another --out, or add --force to replace it",
                     path_.string());
  write_file(path_, "");
}

void Journal::absorb(const Path& other) { read(other, true); }

// Returns whether every line is one of ours, or the start of one.
bool Journal::read(const Path& path, bool copy) {
  constexpr std::string_view kStart = R"({"cell":")";
  std::ifstream in(path);
  for (std::string line; std::getline(in, line);) {
    const nlohmann::json entry = nlohmann::json::parse(line, nullptr, false);
    // Cut short by a kill: that cell is measured again.
    if (entry.is_discarded() && (line.starts_with(kStart) || kStart.starts_with(line))) continue;
    try {
      Entry cell = {entry.at("simd"), {}};
      for (const nlohmann::json& value : entry.at("values"))
        cell.values.push_back(value.is_null() ? NAN : value.get<double>());
      if (finished_.emplace(entry.at("cell"), cell).second && copy) append(line);
    } catch (const nlohmann::json::exception&) {
      return false;
    }
  }
  return true;
}

void Journal::append(const std::string& line) {
  if (!file_.is_open()) {
    std::filesystem::create_directories(path_.parent_path());
    const bool continues = std::filesystem::exists(path_);
    file_.open(path_, std::ios::app);
    if (continues) file_ << '\n';  // the last line may be unfinished
  }
  if (!(file_ << line << '\n').flush())
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

std::optional<Digest> Journal::key_of(const Cell& cell, Digester& digester) {
  return cell.chain->function ? std::nullopt : std::optional(hash_bytes(digester(cell).append(build_digest())));
}

std::optional<Journal::Entry> Journal::recall(const Digest& key) {
  const std::scoped_lock lock(guard_);
  const auto found = finished_.find(key);
  return found != finished_.end() ? std::optional(found->second) : std::nullopt;
}

void Journal::record(const Digest& key, const Values& values) {
  const std::scoped_lock lock(guard_);
  append(nlohmann::json{{"cell", key}, {"simd", simd_target()}, {"values", values}}.dump());
}

}  // namespace glint
