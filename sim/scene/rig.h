// Lamps that are all on at once. Positions are in metres. +Y is up, and the subject faces −Z.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/texture/colour.h"
#include "sim/texture/window.h"

namespace glint {

// A lamp as the lid meets it: in world axes, and in mm from the centre of the region.
struct Beam {
  enum class Falloff : std::uint8_t { kNone, kLinear, kInverseSquare };  // with none, it is directional

  Falloff falloff = Falloff::kNone;
  Vec3 position_mm{};
  Vec3 axis{};               // the way that it shines
  Rgb strength = {1, 1, 1};  // over π, before the falloff and the cone
  float radius_mm = 1;       // where its light ends
  float cos_outer = -2;
  float cos_inner = -1;
  float softness = 1;
  float roughness_shift = 0;
  bool casts_shadows = true;

  // The way to it, of any length.
  Vec3 source() const { return falloff == Falloff::kNone ? Vec3{-axis[0], -axis[1], -axis[2]} : position_mm; }
  bool is_in_front() const { return source()[2] > 0; }
};

struct Lamp {
  std::string name;
  Beam::Falloff falloff = Beam::Falloff::kNone;
  Vec3 position_m{};
  Vec3 axis = {0, 0, 1};
  Rgb colour = {1, 1, 1};
  double strength = kPi;  // irradiance if it is directional, otherwise lumens over 4π
  double radius_m = 10;
  std::optional<Vec2> cone_deg{};  // full angles: outer, and inner
  float softness = 1;
  float roughness_shift = 0;
  bool casts_shadows = true;
};

struct Rig {
  std::vector<Lamp> lamps;
  Vec3 lid_m{};         // where the centre of the region is
  double turn_deg = 0;  // of all the lamps, about the Y axis
  float exposure = 1;

  // After a further turn about the vertical through the lid.
  std::vector<Beam> beams(double yaw_deg) const;
};

// In world axes, where y runs down.
Vec3 yawed(const Vec3& vector, double yaw_deg);

}  // namespace glint
