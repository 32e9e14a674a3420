// The terms that a light and the view share.
#include <Eigen/Core>
#include <cmath>

#include "sim/shading/light.h"

namespace glint {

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
  is_even = true;
}

}  // namespace glint
