#include "sim/scene/scene.h"

#include <fmt/format.h>

#include <cmath>

namespace glint {

Light Light::turned(double by_deg) const {
  Light light = *this;
  (has_vertical() ? light.yaw_deg : light.from.azimuth_deg) += by_deg;
  return light;
}

std::vector<Beam> Light::beams() const {
  const Vec3 to_light = from.vector();
  std::vector<Beam> beams =
      rig ? rig->beams(yaw_deg) : std::vector{Beam{.axis = yawed({-to_light[0], -to_light[1], -to_light[2]}, yaw_deg)}};
  for (Beam& beam : beams) beam.roughness_shift += roughness_shift;
  return beams;
}

std::vector<Light> light_rings(std::span<const double> off_normal_deg, int per_ring, double turn_deg) {
  std::vector<Light> lights;
  for (const double ring : off_normal_deg) {
    for (int step = 0; step < per_ring; ++step) lights.push_back({{ring, turn_deg + 360.0 * step / per_ring}});
  }
  return lights;
}

Camera Motion::camera_at(const Camera& still, int frame) const {
  return still.moved({frame * pan_pixels[0], frame * pan_pixels[1]}, std::pow(1 + pull_back_pct / 100, frame));
}

std::vector<Light> Motion::lights_at(std::span<const Light> still, int frame) const {
  std::vector<Light> moved;
  for (const Light& light : still) moved.push_back(light.turned(frame * orbit_deg));
  return moved;
}

std::string describe(const Scale& scale) {
  return scale.by_level() ? fmt::format("level {}", scale.level) : fmt::format("{} mm per pixel", scale.mm_per_pixel);
}

}  // namespace glint
