// The pixels that pass the threshold.
#pragma once

#include <functional>
#include <span>

#include "sim/texture/groups.h"

namespace glint {

constexpr size_t kLightsPerPass = 64;  // skipping keeps one bit for each

// A pixel that passes under one light, in some frame of the jitter cycle.
struct Sparkle {
  static constexpr int kListedFrames = 32;

  Point pixel;
  uint8_t light = 0;
  uint8_t frames_before = 0;  // how many, before the temporal filter
  uint8_t frames_after = 0;
  uint32_t shown_in = 0;  // a bit for each of the cycle's last frames; the lowest is the last

  bool operator==(const Sparkle&) const = default;
};

// Is given some of them at a time, in no particular order and perhaps from several threads at once. It may change the
// list.
using SparkleSink = std::function<void(std::span<Sparkle>)>;

}  // namespace glint
