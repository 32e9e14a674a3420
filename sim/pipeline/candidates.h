// The first step of skipping: the pixel–light pairs that a cheap bound cannot rule out.
//
// A pixel is "hot" under a light if, in some frame, a bound on its brightness passes the threshold. The filter never
// takes a channel above the pixel's own highest value, unless enough of its window is higher still. So only hot pixels
// can sparkle, and those with enough hot neighbours.
#pragma once

#include "sim/pipeline/sparkles.h"

namespace glintsim {

struct Candidates {
  std::vector<Sparkle> pairs;  // in the order of their pixels
  float most_diffuse = 0;      // no pixel's diffuse light passes this, scattered or not
  bool too_many = false;
};

Candidates find_candidates(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                           std::span<const Incidence> lights, size_t most_pairs);

}  // namespace glintsim
