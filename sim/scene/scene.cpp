#include "sim/scene/scene.h"

#include <fmt/format.h>

namespace glint {

Light Light::turned(double azimuth_deg) const {
  Light light = *this;
  light.from.azimuth_deg += azimuth_deg;
  return light;
}

std::vector<Light> light_rings(std::span<const double> off_normal_deg, int per_ring, double turn_deg) {
  std::vector<Light> lights;
  for (const double ring : off_normal_deg) {
    for (int step = 0; step < per_ring; ++step) lights.push_back({{ring, turn_deg + 360.0 * step / per_ring}});
  }
  return lights;
}

std::string describe(const Scale& scale) {
  return scale.by_level() ? fmt::format("level {}", scale.level) : fmt::format("{} mm per pixel", scale.mm_per_pixel);
}

}  // namespace glint
