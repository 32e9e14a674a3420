#include "sim/texture/window.h"

#include <cmath>

namespace glint {
namespace {

// The game turns about the mesh's centre, anticlockwise with V up.
Vec2 turned(const Window& window, const Vec2& texture, double half_turns) {
  if (half_turns == 0) return texture;
  const Vec2 pivot = window.uv.fraction({0.5, 0.5});
  const double x = texture[0] - pivot[0];
  const double y = texture[1] - pivot[1];
  const double cos = std::cos(half_turns * kPi);
  const double sin = std::sin(half_turns * kPi);
  return {pivot[0] + cos * x + sin * y, pivot[1] - sin * x + cos * y};
}

}  // namespace

void Box::include(const Vec2& at) {
  for (int axis = 0; axis < 2; ++axis) {
    low[axis] = std::min(low[axis], at[axis]);
    high[axis] = std::max(high[axis], at[axis]);
  }
}

Rect Box::cells(const Vec2& cell) const {
  constexpr double kRounding = 1e-9;  // an edge on a cell's border must not take a further cell
  const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -1e9, 1e9)); };
  const auto first = [&](int axis) { return whole(std::floor(low[axis] / cell[axis] + kRounding)); };
  const auto last = [&](int axis) { return whole(std::ceil(high[axis] / cell[axis] - kRounding)); };
  return {first(0), first(1), last(0), last(1)};
}

UvConstants Window::constants() const {
  const Vec2 scale = {1 / uv.extent()[0], 1 / uv.extent()[1]};
  return {scale, {scale[0] * (0.5 - uv.centre()[0]), scale[1] * (uv.centre()[1] - 0.5)}};
}

void Window::set_constants(const UvConstants& constants) {
  const auto& [scale, offset] = constants;
  const Vec2 centre = {0.5 - offset[0] / scale[0], 0.5 + offset[1] / scale[1]};
  for (int axis = 0; axis < 2; ++axis) {
    uv.low[axis] = centre[axis] - 0.5 / scale[axis];
    uv.high[axis] = centre[axis] + 0.5 / scale[axis];
  }
}

Vec2 Window::to_texture(const Vec2& mesh_uv) const { return turned(*this, uv.fraction(mesh_uv), rotation_half_turns); }

Vec2 Window::to_mesh(const Vec2& texture) const { return uv.lerp(turned(*this, texture, -rotation_half_turns)); }

Box Window::to_mm(const Box& mesh_uv) const {
  const auto mm = [&](const Vec2& at) {
    return Vec2{(at[0] - uv.low[0]) * mm_per_uv[0], (at[1] - uv.low[1]) * mm_per_uv[1]};
  };
  return {mm(mesh_uv.low), mm(mesh_uv.high)};
}

Vec2 Window::texel_mm(Size level) const {
  return {std::abs(uv.extent()[0]) * mm_per_uv[0] / level.width,
          std::abs(uv.extent()[1]) * mm_per_uv[1] / level.height};
}

double Window::texel_side_mm(Size level) const { return std::ranges::max(texel_mm(level)); }

Rect Window::texels(const Box& mesh_uv, Size level) const {
  Box bounds = kNoBox;
  for (const Vec2& corner : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) bounds.include(to_texture(mesh_uv.lerp(corner)));
  return bounds.cells({1.0 / level.width, 1.0 / level.height});
}

}  // namespace glint
