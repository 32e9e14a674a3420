// One set of maps to measure or draw, made from a material's level 0 or brought with it.
#pragma once

#include <functional>

#include "bake/baker.h"
#include "experiments/harness/model/material_spec.h"

namespace glint {

constexpr std::string_view kStoredChain = "stored";
constexpr std::string_view kTruthChain = "truth";

struct ChainSpec {
  enum class Kind : std::uint8_t { kStored, kTruth, kBaked, kFolder, kFunction };

  Kind kind = Kind::kStored;
  std::string name = std::string(kStoredChain);
  ChainRequest request{};                                              // kBaked
  std::function<MaterialSpec(std::optional<uint64_t> seed)> folder{};  // kFolder: levels that another program made
  std::function<Maps(const Material& level0)> function{};              // kFunction: a caller's own

  static ChainSpec truth() { return {Kind::kTruth, std::string(kTruthChain)}; }
  static ChainSpec baked(std::string_view name, bool regions_choose = false) {
    const Chain& chain = find_chain(name);
    return {Kind::kBaked, std::string(chain.name), {&chain, regions_choose}};
  }
};

// All that `chains` may name.
inline std::vector<std::string> chain_names() {
  std::vector<std::string> names = {std::string(kTruthChain), std::string(kStoredChain)};
  for (const Chain& chain : chains()) names.emplace_back(chain.name);
  return names;
}

}  // namespace glint
