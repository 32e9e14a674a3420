// What the chains that average level 0 have in common.
#pragma once

#include "bake/chains/chain.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {

// The box mips of `function(channels...)` over level 0.
template <class Function, class... Channels>
MipChain averaged(const ChainInput& input, const Function& function, const Channels&... channels) {
  const Size size = input.needs.size();
  const Rect rect = input.needs[0];
  return box_mips({.size = size, .levels = {share(map_planes(rect, function, *plane_of(channels, size, rect)...))}},
                  input.needs);
}

// The base's roughness, changed from level 1 on to `function(roughness, statistics...)`.
template <class Function, class... Statistics>
MipChain widened_roughness(const ChainInput& input, const Function& function, const Statistics&... statistics) {
  const Size size = input.needs.size();
  MipChain chain{.size = size, .levels = std::vector<PlanePtr>(input.needs.level_count())};
  for (int level = 0; level < chain.level_count() && !input.needs[level].empty(); ++level) {
    const Rect rect = input.needs[level];
    const PlanePtr roughness = plane_of(input.base[kRoughness], size.at_level(level), rect);
    chain.levels[level] =
        level == 0 ? roughness : share(map_planes(rect, function, *roughness, *statistics.levels[level]...));
  }
  return chain;
}

// The base, with its α² = roughness⁴ changed to `widen(α², ρ)`. ρ is the length of the mean of level 0's unit normals,
// as the mask blends them.
Maps widen_by_mean_normal(const ChainInput& input, float (*widen)(float alpha2, float length));

Maps build_faceted(const ChainInput& input);

}  // namespace glint
