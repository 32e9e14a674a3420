#pragma once

#include <map>

#include "sim/formats/map_reader.h"

namespace glintsim {

// Keeps the files of the last subject, so that a sweep over one material loads them once. Not for several threads.
class MapCache {
 public:
  std::vector<std::vector<MipChain>> load(std::span<const MapFile* const> files);

 private:
  std::map<std::string, std::vector<MipChain>> loaded_;
};

}  // namespace glintsim
