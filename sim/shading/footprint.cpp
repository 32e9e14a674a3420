#include "sim/shading/footprint.h"

#include <Eigen/Eigenvalues>
#include <cmath>

namespace glint {

Footprint find_footprint(const std::array<Vec2, 2>& steps, Size size, int level_count, const Filtering& filtering) {
  constexpr double kRounding = 1e-9;  // a whole ratio or level must not gain a tap from its last bit
  const Eigen::Vector2d texels(size.width, size.height);
  Eigen::Matrix2d jacobian;
  jacobian << texels.cwiseProduct(Eigen::Vector2d(steps[0].data())),
      texels.cwiseProduct(Eigen::Vector2d(steps[1].data()));
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> ellipse;
  ellipse.computeDirect(jacobian * jacobian.transpose());
  const double major = std::sqrt(std::max(ellipse.eigenvalues()[1], 1e-30));  // a triangle's UVs may be one point
  const double narrowest = std::abs(jacobian.determinant()) / major;
  const double minor = std::max(narrowest, major / filtering.anisotropy);
  const double ratio = std::max(1.0, major / std::max(1.0, minor));

  Footprint footprint;
  footprint.taps = static_cast<int>(std::ceil(ratio - kRounding));
  if (footprint.taps > 1) {
    Eigen::Vector2d::Map(footprint.spread.data()) =
        ellipse.eigenvectors().col(1).cwiseQuotient(texels) * (major * (1 - 1 / ratio));
  }
  const double last = level_count - 1;
  const double lod =
      std::clamp(std::log2(minor) + filtering.lod_bias, std::min<double>(filtering.dropped_mips, last), last);
  const int fine = static_cast<int>(lod + kRounding);
  const double part = lod - fine > kRounding ? lod - fine : 0;
  footprint.levels = {{{fine, 1 - part}, {std::min(fine + 1, level_count - 1), part}}};
  return footprint;
}

}  // namespace glint
