// How far pictures are from the truth's: in grain, in overall colour, and pixel by pixel.
#pragma once

#include "sim/metrics/metrics.h"
#include "sim/shading/appearance.h"

namespace glint {

class LookMeter {
 public:
  explicit LookMeter(size_t tile_count) : by_tile_(tile_count), details_(kBandCount * 3 * kDetailBins) {}

  // From any thread. Both images are ITP, over the measured tile and as much of the bands' reach as the picture has.
  void see(size_t tile, size_t light, const Image& colours, const Image& truth, const MeasuredPixels& measured);
  void end_pass();

  // `truth` has seen the truth's own pictures.
  void read(const LookMeter& truth, size_t pixel_lights, Figures& figures) const;

 private:
  // Over the pixels of one tile under one light.
  struct Sums {
    Vec3 difference{};
    double distance = 0;
  };

  std::mutex adding_;
  std::vector<std::vector<Sums>> by_tile_;  // and by light of the pass, to be added in a fixed order
  Buffer<uint64_t> details_;                // a histogram for each band and channel
  double colour_distance_ = 0;
  double pixel_distance_ = 0;
};

}  // namespace glint
