#include "experiments/harness/commands/card/faults.h"

#include <cmath>

namespace glint {

bool has_enough_pixels(const CardEntry& entry, CardMetric metric) {
  // The peak is of one pixel in 200. With under 20 of those, one flake more or less moves it by tens of points.
  constexpr size_t kLeastInAPicture = 200;
  const size_t least_in_all = metric == kPeakKeptPct ? 20 * kLeastInAPicture : 1000;
  return entry.picture_pixels >= kLeastInAPicture && entry.picture_pixels * entry.picture_count >= least_in_all;
}

double severity(const CardEntry& entry, CardMetric metric) {
  const double value = entry.own[metric];
  if (metric == kGrainErrorPct) return value / kMostGrainErrorPct;
  if (metric == kFlipError) return (value - entry.box[metric]) / kMostFlipOverBox;
  // By ratio, so that half as bright is as bad as twice.
  return std::log(value / 100) / std::log((value < 100 ? kLeastPeakKeptPct : kMostPeakKeptPct) / 100);
}

}  // namespace glint
