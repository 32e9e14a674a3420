// The clamp for every pixel of a rectangle.
#pragma once

#include "sim/shading/image.h"
#include "sim/temporal/clamp/clamp.h"

namespace glint {

struct LimitBatches {
  Batch low;
  Batch high;
};

// The clamp's limits for a run of one channel's codes. The result points at them, and has no history yet.
FilterFrame clamp_run(const Clamp& filter, const Plane& codes, Point at, int count, LimitBatches& limits);

// A part of a lit frame, as the codes that the filter works on.
Image encoded(const Clamp& filter, float nits, const Image& lit, const Rect& rect);

// The steady history of each frame of a still cycle of codes, smaller by the filter's reach.
std::vector<Image> settle_cycle(const Clamp& filter, std::span<const Image> cycle);

// Turns a lit frame into its history, given the last one as it is seen now.
void advance_frame(const Clamp& filter, float nits, const Image& reprojected, Image& frame);

// Catmull-Rom. Reads `history_needed` of the history.
Image reproject(const Image& history, const Camera& earlier, const Camera& now, const Rect& rect);
Rect history_needed(const Camera& earlier, const Camera& now, const Rect& rect);

}  // namespace glint
