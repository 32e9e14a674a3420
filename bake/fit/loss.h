// What a fit minimises: how far a window's pictures are from the truth's, in grain, place, colour and sparkle.
#pragma once

#include "sim/shading/image.h"

namespace glint {

struct LossTerms {
  float nits = 100;
  float threshold = 0;
  float sparkle_push = 0;  // how much a pixel gains by passing the threshold
};

struct SparkleCounts {
  double own = 0;
  double truth = 0;
};

// The derivative by the ITP of each linear picture. The truths cover at least the pictures' pixels.
std::vector<Image> loss_gradient(const LossTerms& terms, std::span<const Image> pictures, std::span<const Image> truths,
                                 SparkleCounts& counts);

}  // namespace glint
