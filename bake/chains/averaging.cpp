#include "bake/chains/averaging.h"

namespace glint {

Maps widen_by_mean_normal(const ChainInput& input, float (*widen)(float alpha2, float length)) {
  const Maps& base = input.base;
  std::array<MipChain, 3> mean;
  parallel_for(mean.size(), [&](size_t axis) {
    const auto component = [axis](float x, float y, float mask) {
      const float z = 1 + mask * (normal_z(x, y) - 1);
      return (axis == 0   ? mask * x
              : axis == 1 ? mask * y
                          : z) /
             std::sqrt(mask * mask * (x * x + y * y) + z * z + 1e-20F);
    };
    mean[axis] = averaged(input, component, base[kNormalX], base[kNormalY], base[kMask]);
  });
  Maps maps = base;
  const auto roughen = [&](float roughness, float x, float y, float z) {
    const float length = std::clamp(std::sqrt(x * x + y * y + z * z), 1e-3F, 1.F);
    return std::sqrt(std::sqrt(saturate(widen(roughness * roughness * roughness * roughness, length))));
  };
  maps[kRoughness] = widened_roughness(input, roughen, mean[0], mean[1], mean[2]);
  return maps;
}

}  // namespace glint
