// What is in front of the renderer: a surface, a viewer, and the lights that figures are averaged over.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/scene/camera.h"

namespace glint {

// What lights one picture.
struct Light {
  Direction from;
  bool uniform = false;  // an environment of radiance 1, from everywhere

  // One white light from far away.
  bool is_plain() const { return !uniform; }
  Light turned(double azimuth_deg) const;
};

// Rings of lights, each starting at `turn_deg` of azimuth.
std::vector<Light> light_rings(std::span<const double> off_normal_deg, int per_ring, double turn_deg = 0);

// What changes from each frame to the next.
struct Motion {
  Vec2 pan_pixels{};
  double orbit_deg = 0;      // of every light's azimuth
  double pull_back_pct = 0;  // growth of the pixel
  int frames = 32;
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

  bool operator==(const Scale&) const = default;
  bool by_level() const { return level >= 0; }
};

// "level 2", or "0.333 mm per pixel".
std::string describe(const Scale& scale);

}  // namespace glint
