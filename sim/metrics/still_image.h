// A whole region under a still camera, for metrics that look at a few lights' images.
#pragma once

#include "sim/pipeline/shot.h"

namespace glintsim {

class StillImage {
 public:
  explicit StillImage(const Shot& shot);

  const Camera& camera() const { return camera_; }
  const MeasuredPixels& measured() const { return measured_; }

  // Luminance, averaged over the jitter cycle.
  Plane before(const Direction& light) const;
  // Luminance as shown, in each frame of the cycle.
  std::vector<Plane> after(const Direction& light) const;

  template <class Value>
  double mean(const Value& value_at) const {
    double sum = 0;
    measured_.for_each([&](int x, int y) { sum += value_at(x, y); });
    return sum / static_cast<double>(measured_.count());
  }
  // Percent of pixels, over the frames.
  double pct_above(std::span<const Plane> frames, double luminance) const;

 private:
  const Shot& shot_;
  Camera camera_;
  MeasuredPixels measured_;
  std::vector<GBuffer> cycle_;
};

}  // namespace glintsim
