// The settled filter is piecewise linear, so its derivative is a matter of which limit caught history, and when.
#pragma once

#include "sim/shading/image.h"
#include "sim/temporal/clamp/clamp.h"

namespace glint {

struct WeightedFrame {
  size_t index;
  float weight;
};

// From a derivative by the last frame's history to one by the codes of each chosen frame, times its weight.
std::vector<Image> back_through_filter(const Clamp& filter, std::span<const Image> codes,
                                       std::span<const Image> history, const Image& by_last,
                                       std::span<const WeightedFrame> chosen);

}  // namespace glint
