#include "sim/scene/rig.h"

#include "sim/scene/vector.h"

namespace glint {

Vec3 yawed(const Vec3& vector, double yaw_deg) {
  return as_array(Eigen::AngleAxisd(radians(yaw_deg), Vector3d::UnitY()) * as_eigen(vector));
}

std::vector<Beam> Rig::beams(double yaw_deg) const {
  std::vector<Beam> beams;
  for (const Lamp& lamp : lamps) {
    // Each of the world's axes runs against the rig's.
    const Vector3d position_mm = -1000 * (as_eigen(yawed(lamp.position_m, turn_deg)) - as_eigen(lid_m));
    Beam& beam = beams.emplace_back(Beam{.falloff = lamp.falloff,
                                         .position_mm = yawed(as_array(position_mm), yaw_deg),
                                         .axis = yawed(as_array(-as_eigen(lamp.axis).normalized()), turn_deg + yaw_deg),
                                         .radius_mm = static_cast<float>(1000 * lamp.radius_m),
                                         .softness = lamp.softness,
                                         .roughness_shift = lamp.roughness_shift,
                                         .casts_shadows = lamp.casts_shadows});
    for (int c = 0; c < 3; ++c) beam.strength[c] = lamp.colour[c] * exposure * static_cast<float>(lamp.strength / kPi);
    if (!lamp.cone_deg) continue;
    beam.cos_outer = static_cast<float>(std::cos(radians((*lamp.cone_deg)[0] / 2)));
    beam.cos_inner = static_cast<float>(std::cos(radians((*lamp.cone_deg)[1] / 2)));
  }
  return beams;
}

}  // namespace glint
