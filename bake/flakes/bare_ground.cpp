#include "bake/flakes/bare_ground.h"

#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {

Maps bare_ground(const Material& painted, const Plane& mask) {
  const Size size = painted.size;
  const Rect whole = Rect::of(size);
  const TexelNeeds all = TexelNeeds::everything(size);
  // Covered texels weigh next to nothing, and not nothing, for maps that have no bare ones.
  const PlanePtr bare = share(map_planes(whole, [](float value) { return value < 0.02F ? 1.F : 1e-6F; }, mask));
  const MipChain weights = box_mips({.size = size, .levels = {bare}}, all);
  Maps ground = painted.maps;
  for (int c = kRoughness; c <= kAlpha; ++c) {
    if (ground[c].is_constant()) continue;
    const PlanePtr weighted = share(map_planes(whole, std::multiplies(), *plane_of(ground[c], size, whole), *bare));
    MipChain& chain = ground[c] = box_mips({.size = size, .levels = {weighted}}, all);
    for (int level = chain.level_count() - 1; level >= 0; --level) {
      const Plane& weight = *weights.levels[level];
      const Rect rect = weight.rect();
      Plane mean = map_planes(rect, std::divides(), *chain.levels[level], weight);
      const Plane* coarser = level + 1 < chain.level_count() ? chain.levels[level + 1].get() : nullptr;
      for (int y = 0; coarser != nullptr && y < rect.y1; ++y) {
        for (int x = 0; x < rect.x1; ++x) {
          if (weight(x, y) > 1e-3F) continue;
          mean(x, y) = (*coarser)(std::min(x / 2, coarser->rect().x1 - 1), std::min(y / 2, coarser->rect().y1 - 1));
        }
      }
      chain.levels[level] = share(std::move(mean));
    }
  }
  return ground;
}

}  // namespace glint
