// Box mips, with the mask scaled until as much of it is above ½ as at level 0: Castaño 2010.
#include "bake/chains/averaging.h"

namespace glint {
namespace {

Buffer<float> values_above(const Plane& plane, float floor) {
  Buffer<float> values;
  const Rect rect = plane.rect();
  for (int y = rect.y0; y < rect.y1; ++y) {
    std::copy_if(plane.row(y), plane.row(y) + rect.width(), std::back_inserter(values),
                 [&](float value) { return value > floor; });
  }
  return values;
}

// The factor that leaves the number of texels above ½ nearest to `wanted`.
float scale_for(const Plane& mask, double wanted) {
  Buffer<float> values = values_above(mask, 0);
  const auto count = std::min<ptrdiff_t>(std::llround(wanted), std::ssize(values));
  if (count == 0) return 1;
  std::ranges::nth_element(values, values.begin() + count - 1, std::greater());
  const float last = values[count - 1];
  // Equal values pass or fail together.
  const auto above = std::ranges::count_if(values, [&](float value) { return value > last; });
  const auto equal = std::ranges::count(values, last);
  return 0.5F / last * (2 * (count - above) >= equal ? 1 + 1e-6F : 1 - 1e-6F);
}

Maps build_coverage(const ChainInput& input) {
  Maps maps = input.base;
  MipChain& mask = maps[kMask];
  if (mask.is_constant()) return maps;
  // Nothing outside the baked texels has any mask, so counts over them are those of the whole level.
  const double share_above =
      static_cast<double>(values_above(*mask.levels[0], 0.5F).size()) / static_cast<double>(mask.size.area());
  for (int level = 1; level < mask.level_count() && mask.levels[level]; ++level) {
    const Plane& plain = *mask.levels[level];
    const float scale = scale_for(plain, share_above * static_cast<double>(mask.size.at_level(level).area()));
    mask.levels[level] = share(map_planes(plain.rect(), [&](float value) { return saturate(value * scale); }, plain));
  }
  return maps;
}

}  // namespace

extern const Chain kCoverage = {.name = "coverage", .average = build_coverage, .reads_patches = true};

}  // namespace glint
