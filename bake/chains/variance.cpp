// Faceted, with the variance that averaging takes from the normal added to the roughness.
#include "bake/chains/averaging.h"

namespace glint {
namespace {

Maps build_variance(const ChainInput& input) {
  Maps maps = build_faceted(input);
  const MipChain x = averaged(input, std::identity(), maps[kNormalX]);
  const MipChain y = averaged(input, std::identity(), maps[kNormalY]);
  const MipChain squares = averaged(input, [](float nx, float ny) { return nx * nx + ny * ny; }, x, y);
  const auto roughen = [](float roughness, float mean_x, float mean_y, float mean_square) {
    const float variance = std::max(0.F, mean_square - mean_x * mean_x - mean_y * mean_y);
    return std::sqrt(std::sqrt(roughness * roughness * roughness * roughness + variance));
  };
  maps[kRoughness] = widened_roughness(input, roughen, x, y, squares);
  return maps;
}

}  // namespace

extern const Chain kVariance = {"variance", build_variance};

}  // namespace glint
