// Hashes of inputs, by their contents: XXH3 with 128 bits, as `xxh128sum` prints it.
#pragma once

#include <map>

#include "experiments/harness/settings/node.h"

namespace glintsim {

std::string hash_bytes(std::string_view bytes);

class Fingerprints {
 public:
  // Each file is read once.
  const std::string& of_file(const Path& path);
  // Of resolved settings, whatever the order of their keys. A path counts by the contents and endings of its files.
  std::string of_settings(const Node& node);

 private:
  std::map<Path, std::string> files_;
};

}  // namespace glintsim
