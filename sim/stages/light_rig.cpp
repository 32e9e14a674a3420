// Where the lights and the viewer are.
#include <Eigen/Core>
#include <cmath>

#include "sim/stages/light.h"

namespace glintsim {

Vec3 Direction::vector() const {
  const double tilt = radians(off_normal_deg);
  const double azimuth = radians(azimuth_deg);
  return {std::sin(tilt) * std::cos(azimuth), std::sin(tilt) * std::sin(azimuth), std::cos(tilt)};
}

std::vector<Light> light_rings(std::span<const double> off_normal_deg, int per_ring, double turn_deg) {
  std::vector<Light> lights;
  for (const double ring : off_normal_deg) {
    for (int step = 0; step < per_ring; ++step) lights.push_back({{ring, turn_deg + 360.0 * step / per_ring}});
  }
  return lights;
}

Incidence incidence(const Direction& light, const Direction& view) {
  const Eigen::Vector3d to_light(light.vector().data());
  const Eigen::Vector3d to_view(view.vector().data());
  const Eigen::Vector3d halfway = (to_light + to_view).normalized();
  Incidence terms{};
  Eigen::Vector3f::Map(&terms[kToLight]) = to_light.cast<float>();
  Eigen::Vector3f::Map(&terms[kHalfway]) = halfway.cast<float>();
  terms[kCosViewHalf] = std::min(1.F, static_cast<float>(halfway.dot(to_view)));
  return terms;
}

LightBatch::LightBatch(const Direction& view) : terms{} {
  Eigen::Vector3f::Map(to_view.data()) = Eigen::Vector3d(view.vector().data()).cast<float>();
}

void LightBatch::fill(const Incidence& light) {
  for (int term = 0; term < kIncidenceTermCount; ++term) terms[term].fill(light[term]);
}

}  // namespace glintsim
