// World axes: x along u, y along v, z out of the lid at its centre.
#pragma once

#include <cmath>

#include "sim/texture/window.h"

namespace glint {

struct Direction {
  double off_normal_deg = 0;
  double azimuth_deg = 0;

  static Direction of(const Vec3& unit) {
    return {degrees(std::atan2(std::hypot(unit[0], unit[1]), unit[2])), degrees(std::atan2(unit[1], unit[0]))};
  }

  Vec3 vector() const {
    const double tilt = radians(off_normal_deg);
    const double azimuth = radians(azimuth_deg);
    return {std::sin(tilt) * std::cos(azimuth), std::sin(tilt) * std::sin(azimuth), std::cos(tilt)};
  }
};

}  // namespace glint
