#pragma once

#include "sim/render/shot.h"
#include "sim/render/sparkles.h"
#include "sim/shading/image.h"

namespace glint {

// A pixel under one light, and once it is decided, the frames in which it passes the threshold.
struct Pair {
  Point pixel;
  uint32_t light = 0;
  uint32_t frames = 0;  // a bit a frame, the last frame lowest: before the filter in the low half, after it in the high

  static uint32_t before_bit(size_t age) { return 1U << age; }
  static uint32_t after_bit(size_t age) { return 1U << (kMostJitterFrames + age); }
  uint32_t before() const { return frames & (after_bit(0) - 1); }
  uint32_t after() const { return frames >> kMostJitterFrames; }
};

}  // namespace glint
