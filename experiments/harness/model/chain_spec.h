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
  ChainRequest request{};                                  // kBaked
  std::shared_ptr<const MaterialSpec> folder{};            // kFolder: levels that another program made
  std::function<Maps(const Material& level0)> function{};  // kFunction: a caller's own

  static ChainSpec truth() { return {Kind::kTruth, std::string(kTruthChain)}; }
  static ChainSpec baked(std::string_view name, bool regions_choose = false) {
    const Chain& chain = find_chain(name);
    return {Kind::kBaked, std::string(chain.name), {&chain, regions_choose}};
  }
};

// All that `chains` may name.
std::vector<std::string> chain_names();

// Where none is asked for: the stored mips; for maps that have none, `for_bare_maps`; and for a recipe, each region's
// own chain or else `for_recipe`.
ChainSpec default_chain(const MaterialSpec& spec, std::string_view for_recipe = "nested",
                        std::string_view for_bare_maps = "box");
// The chain that a region ends up with.
std::string_view chain_name(const MaterialSpec& spec, const ChainSpec& chain, size_t region);
int level_count(const MaterialSpec& spec, const ChainSpec& chain);

}  // namespace glint
