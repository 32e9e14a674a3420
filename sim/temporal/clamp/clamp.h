// Neighbourhood clamping (Lottes 2011, Karis 2014): clamp history to a window of the current frame, then blend a little
// of that frame in.
#pragma once

#include <span>
#include <string_view>

#include "sim/shading/colour_space.h"
#include "sim/texture/groups.h"

namespace glint {

constexpr int kMostJitterFrames = 16;
constexpr int kMostWindowTaps = 9;

// The pixels that the clamp looks at, the centre first.
struct ClampWindow {
  std::string_view name;
  std::span<const Point> taps;
};

struct Clamp;
using Taps = std::span<const float* const>;

struct Limits {
  float* low;
  float* high;
};

// One channel of one frame, and where its new history goes.
struct FilterFrame {
  const float* code;
  const float* low;
  const float* high;
  float* history;
};

// A derivative by each of a frame's inputs.
struct FrameDerivative {
  Batch code;
  Batch low;
  Batch high;
};

// How the window's values become the limits of the clamp.
struct ClampRule {
  std::string_view name;
  void (*limits)(const Clamp& filter, Taps codes, int count, Limits limits);
  // For skipping: the least and the most that the limits can be, when each code is only known to lie in a range.
  void (*bounds)(const Clamp& filter, Taps least, Taps most, int count, Limits least_limits, Limits most_limits);
  // For skipping: how many of the window's pixels must pass a value for the low limit to pass it.
  int (*taps_to_raise)(const Clamp& filter);
  // For fitting: adds to each tap `weight` times what the derivative by the frame's inputs makes of it.
  void (*spread)(const Clamp& filter, Taps codes, const FilterFrame& frame, const FrameDerivative& by, float weight,
                 int count, float* const* by_tap);
  // Whether the limits always hold the pixel's own code. A cycle of one frame then settles at that code.
  bool holds_centre = false;
};

std::span<const ClampWindow> clamp_windows();
std::span<const ClampRule> clamp_rules();

struct Clamp {
  const ClampWindow* window = nullptr;
  const ClampRule* rule = nullptr;
  const ColourSpace* space = nullptr;
  float sigmas = 1;
  float blend = 0.05F;      // the current frame's share
  bool raises = true;       // otherwise history is clamped from above only
  bool per_channel = true;  // otherwise it filters luminance

  static constexpr int kReach = 1;
  int channel_count() const { return per_channel ? 3 : 1; }
};

// One frame on from `previous`.
void advance_history(const Clamp& filter, const float* previous, const FilterFrame& frame, int count);

// The periodic steady state of a cycle of frames. It is monotonic in every input: skipping relies on it.
void settle_history(const Clamp& filter, std::span<const FilterFrame> cycle, int count);

}  // namespace glint
