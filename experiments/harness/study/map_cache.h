#pragma once

#include <mutex>

#include "sim/formats/map_reader.h"

namespace glint {

// Keeps the maps that were last asked for, so that a sweep over one material loads them once. An entry goes by the
// whole of its MapFile. It may be used from several threads.
class MapCache {
 public:
  std::vector<std::vector<MipChain>> load(std::span<const MapFile* const> files);

 private:
  struct Entry {
    explicit Entry(MapFile own) : file(std::move(own)) {}

    MapFile file;
    std::mutex loading;
    std::vector<MipChain> chains;
  };

  std::mutex guard_;
  std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace glint
