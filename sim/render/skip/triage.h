// The first steps of skipping, which look at no more than each pixel's own brightness.
//
// History is a weighted mean of the pixel's own codes and of the clamp's limits that caught it. So it passes a value
// only if the pixel does in some frame, which makes it "hot", or if the low limit does, which takes `taps_to_raise` hot
// pixels in its window. The same holds upside down: a pixel that is bright in every frame stays so unless the high
// limit falls, which takes as many pixels that are not.
#pragma once

#include "sim/render/skip/findings.h"
#include "sim/render/skip/gather.h"
#include "sim/render/skip/hot_pixels.h"

namespace glint {

class Triage {
 public:
  Triage(const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds, std::span<const Incidence> lights);

  // Adds the pairs that sparkle for certain to `found`, and leaves those that may in `open`. Gives up, and returns
  // false, if more than `most_pairs` are hot.
  bool sort(const Rect& band, size_t most_pairs, Findings& found, PairList& open);

 private:
  void shade_centres(std::span<const Pair> pairs, LightSets& hot, LightSets& bright);

  PairBatch batch_;
  const Shot& shot_;
  std::span<const GBuffer> cycle_;
  std::span<const Incidence> lights_;
  TileBounds bounds_;
  Rect layout_;
  PairList certain_;
};

}  // namespace glint
