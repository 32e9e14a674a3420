// Where a card's figures stop looking like the source.
#pragma once

#include "experiments/harness/commands/card/card.h"

namespace glint {

// The limits are our own choice. A peak may be off by a factor of about 1.4 either way.
constexpr double kLeastPeakKeptPct = 70;
constexpr double kMostPeakKeptPct = 140;
constexpr double kMostGrainErrorPct = 50;
constexpr double kMostFlipOverBox = 0.03;

// How far one of an entry's own figures is from the ideal, where 1 is at its limit.
double severity(const CardEntry& entry, CardMetric metric);

bool has_enough_pixels(const CardEntry& entry, CardMetric metric);

inline bool fails(const CardEntry& entry, CardMetric metric) {
  return has_enough_pixels(entry, metric) && severity(entry, metric) > 1;
}

}  // namespace glint
