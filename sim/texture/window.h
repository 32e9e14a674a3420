// Where a texture lies on the mesh. UVs have v running down from the image's top row; positions in mm start at the
// window's corner.
#pragma once

#include <array>
#include <numbers>

#include "sim/texture/rect.h"

namespace glint {

using Vec2 = std::array<double, 2>;
using Vec3 = std::array<double, 3>;

constexpr double kPi = std::numbers::pi;
constexpr double radians(double degrees) { return degrees * kPi / 180; }
constexpr double degrees(double radians) { return radians * 180 / kPi; }

// A rectangle in UV, in mm or in texels.
struct Box {
  Vec2 low{};
  Vec2 high{};

  bool operator==(const Box&) const = default;
  Vec2 extent() const { return {high[0] - low[0], high[1] - low[1]}; }
  Vec2 centre() const { return {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2}; }
  double area() const { return extent()[0] * extent()[1]; }
  // (0, 0) at `low`, (1, 1) at `high`.
  Vec2 fraction(const Vec2& at) const { return {(at[0] - low[0]) / extent()[0], (at[1] - low[1]) / extent()[1]}; }
  Vec2 lerp(const Vec2& part) const { return {low[0] + part[0] * extent()[0], low[1] + part[1] * extent()[1]}; }
  Box grown(double by) const { return {{low[0] - by, low[1] - by}, {high[0] + by, high[1] + by}}; }
  bool holds(const Vec2& at) const {
    return at[0] >= low[0] && at[0] <= high[0] && at[1] >= low[1] && at[1] <= high[1];
  }
  void include(const Vec2& at);
  // [floor(low / cell), ceil(high / cell))
  Rect cells(const Vec2& cell) const;
};

constexpr Box kUnitBox = {{0, 0}, {1, 1}};
constexpr Box kNoBox = {{1e300, 1e300}, {-1e300, -1e300}};  // for `include` to grow

// The game's UVScale and UVOffset, in its stored UVs, whose V is 1 − v.
struct UvConstants {
  Vec2 scale = {1, 1};
  Vec2 offset = {0, 0};
};

struct Window {
  Box uv = {{0.2686, 0.1757}, {0.7312, 0.3267}};
  Vec2 mm_per_uv = {569, 405};
  double rotation_half_turns = 0;

  bool operator==(const Window&) const = default;
  UvConstants constants() const;
  void set_constants(const UvConstants& constants);

  // Between the mesh's UVs and texture coordinates, which span [0, 1] over the image and wrap.
  Vec2 to_texture(const Vec2& mesh_uv) const;
  Vec2 to_mesh(const Vec2& texture) const;

  Box to_mm(const Box& mesh_uv) const;
  Vec2 texel_mm(Size level) const;
  // t(L): the larger side of a texel.
  double texel_side_mm(Size level) const;
  // The texels of a level that a UV rectangle touches, before wrapping.
  Rect texels(const Box& mesh_uv, Size level) const;
};

}  // namespace glint
