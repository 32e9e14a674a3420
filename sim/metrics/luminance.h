// Mean brightness before the filter.
#pragma once

#include "sim/metrics/metrics.h"

namespace glint {

class LuminanceMeter {
 public:
  // From any thread.
  void see(const Still& still, const MeasuredPixels& measured, std::span<const Light> lights);
  void read(size_t sample_count, Figures& figures) const;

 private:
  // Pixels are added as integers, so that the sum does not depend on the tiling.
  __extension__ using Sum = __int128;
  std::mutex adding_;
  Sum sum_ = 0;
};

}  // namespace glint
