// The brightest half percent of a picture's pixels.
#pragma once

#include <cmath>
#include <mutex>

#include "sim/scene/measured_pixels.h"
#include "sim/texture/plane.h"

namespace glint {

constexpr size_t peak_pixel_count(size_t pixel_count) { return (pixel_count + 199) / 200; }

class Brightest {
 public:
  explicit Brightest(size_t most_pixels) : wanted_(peak_pixel_count(most_pixels)) {}

  // From any thread, and in any order.
  void see(const Plane& intensity, const MeasuredPixels& pixels);
  // Their mean, in a picture of so many pixels.
  double mean(size_t pixel_count);

 private:
  size_t wanted_;
  std::mutex adding_;
  Buffer<float> values_;
  float floor_ = -INFINITY;  // enough of the values are this bright
};

}  // namespace glint
