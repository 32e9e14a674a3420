#include "experiments/harness/running/map_cache.h"

#include <fmt/format.h>

#include "sim/support/parallel.h"

namespace glintsim {
namespace {

std::string cache_key(const MapFile& file) {
  return fmt::format("{} {} {} {} {} {}", file.role.name, fmt::join(file.channels, ""), file.green_up, file.flip_rows,
                     file.is_signed ? static_cast<int>(*file.is_signed) : 2, file.paths[0].string());
}

}  // namespace

std::vector<std::vector<MipChain>> MapCache::load(std::span<const MapFile* const> files) {
  std::map<std::string, std::vector<MipChain>> kept;
  std::vector<std::pair<const MapFile*, std::vector<MipChain>*>> missing;
  for (const MapFile* file : files) {
    const auto [entry, added] = kept.try_emplace(cache_key(*file));
    const auto old = loaded_.find(entry->first);
    if (added && old != loaded_.end()) entry->second = old->second;
    if (added && old == loaded_.end()) missing.emplace_back(file, &entry->second);
  }
  loaded_.clear();
  parallel_for(missing.size(), [&](size_t i) { *missing[i].second = read_map(*missing[i].first); });
  loaded_ = std::move(kept);
  std::vector<std::vector<MipChain>> chains(files.size());
  std::ranges::transform(files, chains.begin(), [&](const MapFile* file) { return loaded_.at(cache_key(*file)); });
  return chains;
}

}  // namespace glintsim
