#include "bake/flakes/stencil.h"

#include <numbers>

#include "tests/property.h"

namespace glint {
namespace {

// From its six corners, in doubles.
bool holds(const Flake& flake, double x_mm, double y_mm) {
  const double dx = x_mm - flake.centre[0];
  const double dy = y_mm - flake.centre[1];
  const double along = (dx * flake.axis[0] + dy * flake.axis[1]) / flake.aspect;
  const double across = dy * flake.axis[0] - dx * flake.axis[1];
  for (int side = 0; side < 6; ++side) {
    const double angle = radians(30 + 60 * side);
    if (along * std::cos(angle) + across * std::sin(angle) > flake.width_mm * std::numbers::sqrt3 / 4) return false;
  }
  return true;
}

TEST(Stencil, CountsTheSamplesInsideAHexagonInAnyPartOfTheLevel) {
  constexpr Vec2 kTexelMm = {0.07, 0.05};
  for_all(200, [&] {
    const double angle = any_whole(0, 3) == 0 ? radians(30 * any_whole(0, 5)) : any_between(0, 3.14);
    const Flake flake = {.centre = {any_between(16.5, 19.1) + 1e-3 / 7, any_between(1, 2.3) + 1e-3 / 7},
                         .width_mm = any_between(0.05, 2.5),
                         .aspect = any_between(1, 1.4),
                         .axis = {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))},
                         .normal = {0.25F, -0.5F}};
    const Stamp stamp = {&flake, flake.width_mm};
    const Rect rect = {any_whole(200, 255), any_whole(0, 30), any_whole(257, 300), any_whole(33, 70)};
    Layer layer = layer_over(rect);
    Stencil({&stamp, 1}, kTexelMm, {512, 128}).draw(layer);
    double wrong_samples = 0;
    for (int y = rect.y0; y < rect.y1; ++y) {
      for (int x = rect.x0; x < rect.x1; ++x) {
        int inside = 0;
        for (int row = 0; row < 4; ++row) {
          for (int column = 0; column < 4; ++column)
            inside += holds(flake, (x + (column + 0.5) / 4) * kTexelMm[0], (y + (row + 0.5) / 4) * kTexelMm[1]) ? 1 : 0;
        }
        wrong_samples += std::abs(16.0 * layer[kMask](x, y) - inside);
        RC_ASSERT(layer[kNormalY](x, y) == (reach_of(stamp, kTexelMm).holds(x, y) ? -0.5F : 0));
      }
    }
    RC_ASSERT(wrong_samples <= 1);  // one may lie on an edge, to a float's precision
  });
}

}  // namespace
}  // namespace glint
