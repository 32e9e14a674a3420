// The first steps of skipping, which look at no more than each pixel's own brightness.
//
// The filter never takes a channel above the pixel's own highest value, unless enough of its window is higher still. So
// only pixels that are "hot", bright enough in some frame, can sparkle, and those with enough hot neighbours. Likewise
// a pixel that is bright in every frame, with enough neighbours that are, sparkles for certain.
#pragma once

#include "sim/pipeline/gather.h"
#include "sim/pipeline/hot_pixels.h"

namespace glintsim {

class Triage {
 public:
  Triage(const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds, std::span<const Incidence> lights);

  // Appends the pairs that sparkle for certain to `found`, and leaves those that may in `open`. Gives up, and returns
  // false, if more than `most_pairs` are hot.
  bool sort(const Rect& band, size_t most_pairs, std::vector<Sparkle>& found, std::vector<Sparkle>& open);

 private:
  void shade_centres(std::span<const Sparkle> pairs, LightSets& hot, LightSets& bright);

  PairBatch batch_;
  const Shot& shot_;
  std::span<const GBuffer> cycle_;
  std::span<const Incidence> lights_;
  TileBounds bounds_;
};

}  // namespace glintsim
