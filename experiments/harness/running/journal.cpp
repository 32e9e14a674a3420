#include "experiments/harness/running/journal.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace glintsim {

Journal::Journal(Path path) : path_(std::move(path)) {
  if (std::filesystem::exists(path_)) read(path_, false);
}

void Journal::absorb(const Path& other) { read(other, true); }

void Journal::read(const Path& path, bool copy) {
  std::ifstream in(path);
  for (std::string line; std::getline(in, line);) {
    try {
      const nlohmann::json entry = nlohmann::json::parse(line);
      const Entry cell = {Label(entry.at("simd").get<std::string>()), entry.at("values")};
      if (finished_.emplace(entry.at("cell"), cell).second && copy) append(line);
    } catch (const nlohmann::json::exception&) {
      continue;  // cut short by a kill: that cell is measured again
    }
  }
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

std::vector<std::string> Journal::recall(Job& job, std::set<std::string>& simd) {
  const std::string material = fingerprints_.of_settings(job.resolved_material());
  std::vector<std::string> conditions;
  for (const Condition& condition : job.conditions()) {
    conditions.push_back(fmt::format("{} {} {}", fingerprints_.of_settings(condition.resolved[0]),
                                     fingerprints_.of_settings(condition.resolved[1]),
                                     fmt::join(condition.metrics, ",")));
  }
  std::vector<std::string> keys;
  for (Cell& cell : job.cells()) {
    const ChainChoice& choice = job.choices()[cell.choice];
    const auto found = finished_.find(keys.emplace_back(
        hash_bytes(fmt::format("{} {} {} {} {} {} {} {}", GLINTSIM_VERSION, material, job.seed(cell.region).value_or(0),
                               conditions[cell.condition], cell.region, job.subject().chain_name(choice, cell.region),
                               choice.regions_choose, describe(cell.scale)))));
    if (found == finished_.end() || found->second.values.size() != job.conditions()[cell.condition].metrics.size())
      continue;
    cell.values = found->second.values;
    simd.insert(*found->second.simd);
    ++recalled_;
  }
  return keys;
}

void Journal::record(const std::string& key, const std::vector<double>& values) {
  append(nlohmann::json{{"cell", key}, {"simd", simd_target()}, {"values", values}}.dump());
}

}  // namespace glintsim
