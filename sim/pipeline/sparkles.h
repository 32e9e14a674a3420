// Finds the pixels of a tile that sparkle: by skipping where the profile allows it, and densely elsewhere.
#pragma once

#include <span>
#include <vector>

#include "sim/pipeline/lit_frame.h"

namespace glintsim {

constexpr size_t kLightsPerPass = 64;  // one bit each

// A pixel that passes the threshold under one light, in some frame.
struct Sparkle {
  Point pixel;
  uint32_t light = 0;
  uint32_t frames = 0;  // a bit a frame: before the filter in the low half, after it in the high half

  static uint32_t before_bit(size_t frame) { return 1U << frame; }
  static uint32_t after_bit(size_t frame) { return 1U << (kMostJitterFrames + frame); }
  uint32_t before() const { return frames & (after_bit(0) - 1); }
  uint32_t after() const { return frames >> kMostJitterFrames; }
};

// Is given some of them at a time, in no particular order and perhaps from several threads at once. It may change the
// list.
using SparkleSink = std::function<void(std::vector<Sparkle>&)>;

// Takes at most kLightsPerPass lights.
void find_sparkles(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile, std::span<const Light> lights,
                   const SparkleSink& take);

}  // namespace glintsim
