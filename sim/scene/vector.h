// Arithmetic on Vec3, through Eigen.
#pragma once

#include <Eigen/Geometry>

#include "sim/texture/window.h"

namespace glint {

using Eigen::Vector3d;

inline Vector3d as_eigen(const Vec3& vector) { return Vector3d(vector.data()); }
inline Vec3 as_array(const Vector3d& vector) { return {vector.x(), vector.y(), vector.z()}; }

}  // namespace glint
