// What is in front of the renderer: a surface, a viewer, and the lights that figures are averaged over.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/scene/camera.h"
#include "sim/scene/rig.h"

namespace glint {

class Probe;

// What lights one picture: one white light from far away, unless it is one of the others.
struct Light {
  Direction from;
  bool uniform = false;  // an environment of radiance 1, from everywhere
  std::shared_ptr<const Rig> rig{};
  std::shared_ptr<const Probe> probe{};
  double yaw_deg = 0;  // about the vertical
  float roughness_shift = 0;

  bool has_vertical() const { return rig || probe; }
  bool is_plain() const { return !uniform && !has_vertical() && roughness_shift == 0 && yaw_deg == 0; }
  // About the vertical where it has one, and otherwise about the lid's normal.
  Light turned(double by_deg) const;
  std::vector<Beam> beams() const;
};

// Rings of lights, each starting at `turn_deg` of azimuth.
std::vector<Light> light_rings(std::span<const double> off_normal_deg, int per_ring, double turn_deg = 0);

// What changes from each frame to the next.
struct Motion {
  Vec2 pan_pixels{};
  double orbit_deg = 0;      // of every light's azimuth
  double pull_back_pct = 0;  // growth of the pixel
  int frames = 32;

  bool moves() const { return pan_pixels != Vec2{} || orbit_deg != 0 || pull_back_pct != 0; }
  // Frame 0 is the still one.
  Camera camera_at(const Camera& still, int frame) const;
  std::vector<Light> lights_at(std::span<const Light> still, int frame) const;
};

struct Scene {
  Direction view;
  Lid lid;
  std::vector<Light> lights;
  Motion motion;
};

// A level, or a framing.
struct Scale {
  int level = -1;
  double mm_per_pixel = 0;
  double distance_mm = 1200;  // from a mesh's region to the eye
  Size screen{};              // where a camera gives one

  bool operator==(const Scale&) const = default;
  bool by_level() const { return level >= 0; }
};

// "level 2", or "0.333 mm per pixel".
std::string describe(const Scale& scale);

}  // namespace glint
