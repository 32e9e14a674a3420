// Counts, for each pixel of a rectangle, the frames in which it passes the threshold.
#pragma once

#include "sim/render/sparkles.h"
#include "sim/render/threshold/highlights.h"

namespace glint {

class SparkleTally {
 public:
  SparkleTally(const PixelThresholds& thresholds, float nits, const Rect& rect, size_t frame_count);

  // Images may be in any colour space. `part` is whole rows of the rectangle.
  void add_before(const Image& lit, const Rect& part);
  void add_shown(size_t frame, const Image& shown);
  void hand_over(size_t light, const SparkleSink& take) const;

 private:
  // Adds `count` to the counts of the pixels that pass, and `bit` to their frames.
  void add(const Image& image, const Rect& part, uint32_t count, uint32_t bit);

  float least_;
  float nits_;
  Rect rect_;
  size_t frame_count_;
  int stride_;               // of these three, in whole vectors
  Buffer<float> raised_;     // empty where all pixels have the least threshold
  Buffer<uint32_t> counts_;  // of frames: before the filter in the first byte, and after it in the second
  Buffer<uint32_t> shown_in_;
};

}  // namespace glint
