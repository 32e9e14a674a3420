#include "experiments/harness/commands/card/faults.h"

#include <cmath>

namespace glint {

double severity(const CardEntry& entry, CardMetric metric) {
  const double value = entry.own[metric];
  if (metric == kGrainErrorPct) return value / kMostGrainErrorPct;
  if (metric == kFlipError) return (value - entry.box[metric]) / kMostFlipOverBox;
  // By ratio, so that half as bright is as bad as twice.
  return std::log(value / 100) / std::log((value < 100 ? kLeastPeakKeptPct : kMostPeakKeptPct) / 100);
}

}  // namespace glint
