#include "experiments/harness/running/fingerprint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "sim/support/names.h"

namespace glintsim {

std::string hash_bytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

const std::string& Fingerprints::of_file(const Path& path) {
  std::string& hash = files_[path];
  if (hash.empty()) hash = hash_bytes(read_file(path));
  return hash;
}

std::string Fingerprints::of_settings(const Node& node) {
  std::vector<std::string> parts;
  for (const Path& file : node.files) parts.push_back(of_file(file) + lower_case(file.extension().string()));
  for (const Node& item : node.items)
    parts.push_back((node.is_map() ? fold_name(item.key) : "") + '=' + of_settings(item));
  if (node.is_map()) std::ranges::sort(parts);
  std::string text = fmt::format("{}:{}", static_cast<int>(node.kind), node.files.empty() ? node.text : "");
  for (const std::string& part : parts) text.append(1, '\n').append(part);
  return hash_bytes(text);
}

}  // namespace glintsim
