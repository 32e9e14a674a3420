// Counts, for each pixel of a rectangle, the frames in which it passes the threshold.
#pragma once

#include "sim/render/highlights.h"
#include "sim/render/sparkles.h"

namespace glint {

class SparkleTally {
 public:
  SparkleTally(PixelThresholds thresholds, float nits, const Rect& rect, size_t frame_count);

  // Images may be in any colour space. `part` is what counts of one.
  void add_before(const Image& lit, const Rect& part);
  void add_shown(size_t frame, const Image& shown);

  void hand_over(size_t light, const SparkleSink& take);

 private:
  template <class Count>
  void for_each_passing(const Image& image, const Rect& part, const Count& count);

  PixelThresholds thresholds_;
  float nits_;
  Rect rect_;
  size_t frame_count_;
  Buffer<uint32_t> places_;  // of each pixel in `found_`, from 1
  Buffer<Sparkle> found_;
};

}  // namespace glint
