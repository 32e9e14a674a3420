// Which levels and texels a pixel reads: Direct3D 11.3 §7.18.11.
#pragma once

#include <array>

#include "sim/texture/window.h"

namespace glint {

struct Filtering {
  int anisotropy = 16;
  float lod_bias = 0;
  int dropped_mips = 0;  // top levels that a lower texture quality leaves out
  bool nearest = false;  // no filter at all: the texel of level 0 that a sample falls in
};

struct Footprint {
  struct Level {
    int index = 0;
    double weight = 0;
  };
  std::array<Level, 2> levels;  // trilinear; the second may weigh nothing
  int taps = 1;
  Vec2 spread{};  // from the first tap to the last, in texture coordinates

  // From the pixel's centre.
  double tap_offset(int tap, int axis) const { return taps == 1 ? 0 : (tap / (taps - 1.0) - 0.5) * spread[axis]; }
};

// `steps` are the changes of texture coordinates over one pixel, right and down.
Footprint find_footprint(const std::array<Vec2, 2>& steps, Size size, int level_count, const Filtering& filtering);

}  // namespace glint
