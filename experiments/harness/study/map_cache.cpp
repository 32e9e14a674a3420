#include "experiments/harness/study/map_cache.h"

#include "sim/core/parallel.h"

namespace glint {

std::vector<std::vector<MipChain>> MapCache::load(std::span<const MapFile* const> files) {
  std::vector<std::shared_ptr<Entry>> wanted;
  {
    const std::scoped_lock lock(guard_);
    for (const MapFile* file : files) {
      auto found = std::ranges::find(entries_, *file, &Entry::file);
      if (found == entries_.end()) found = entries_.insert(found, std::make_shared<Entry>(*file));
      wanted.push_back(*found);
    }
    entries_ = wanted;
  }
  std::vector<std::vector<MipChain>> chains(files.size());
  parallel_for(files.size(), [&](size_t i) {
    const std::scoped_lock lock(wanted[i]->loading);
    if (wanted[i]->chains.empty()) wanted[i]->chains = read_map(wanted[i]->file);
    chains[i] = wanted[i]->chains;
  });
  return chains;
}

}  // namespace glint
