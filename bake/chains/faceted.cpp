// Folds the mask into the normal, then averages.
#include "bake/chains/averaging.h"

namespace glint {

Maps build_faceted(const ChainInput& input) {
  Maps maps = input.base;
  if (!input.has_mask) return maps;
  parallel_for(
      2, [&](size_t axis) { maps[axis] = averaged(input, std::multiplies(), input.base[axis], input.base[kMask]); });
  maps[kMask] = MipChain::uniform(1);
  return maps;
}

extern const Chain kFaceted = {"faceted", build_faceted};

}  // namespace glint
