// How far pictures are from the truth's: in their brightest pixels, in grain, in colour, and as a viewer sees them.
#pragma once

#include <deque>

#include "sim/metrics/brightest.h"
#include "sim/metrics/stills.h"
#include "sim/shading/flip.h"

namespace glint {

constexpr unsigned kLook = kColours | kPeak | kFlip;

// How far around a pixel these metrics read.
int look_reach(unsigned reads);

// What they read of a linear picture.
struct Appearance {
  Image colours;  // ITP
  std::optional<FlipImage> flip;

  Appearance(const Image& picture, float nits, unsigned reads);
};

class LookMeter {
 public:
  LookMeter(unsigned reads, size_t tile_count, size_t most_pixels);

  void start_pass(size_t light_count);
  // From any thread. Both pictures hold the tile, and as much of the reach as the whole picture has.
  void see(size_t tile, size_t light, const Appearance& own, const Appearance& truth, const MeasuredPixels& judged);
  void end_pass(size_t pixel_count);

  // `truth` has seen the truth's own pictures.
  void read(const LookMeter& truth, size_t pixel_count, size_t light_count, Figures& figures) const;

 private:
  // Over the pixels of one tile under one light.
  struct Sums {
    Vec3 difference{};
    double distance = 0;
    double intensity = 0;
    double flip = 0;
  };

  void count_details(const Image& colours, const MeasuredPixels& judged);
  double grain_error_pct(const LookMeter& truth, double samples) const;

  unsigned reads_;
  size_t tile_count_;
  size_t most_pixels_;
  std::mutex adding_;
  std::vector<Sums> sums_;           // by light of the pass and by tile, to be added in a fixed order
  std::deque<Brightest> brightest_;  // by light of the pass
  Buffer<uint64_t> details_;         // a histogram for each band and channel
  double colour_distance_ = 0;
  double pixel_distance_ = 0;
  double peak_ = 0;
  double flip_ = 0;
};

}  // namespace glint
