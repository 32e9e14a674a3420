// Renders each still once, tile by tile and a few lights at a time, and shows it to every meter that wants it.
#pragma once

#include "sim/metrics/metrics.h"

namespace glint {

// What a metric reads of the scene's still pictures.
enum Reads : std::uint8_t {
  kSparkles = 1,
  kSparkleGroups = 2,
  kLuminance = 4,
  kColours = 8,
  kTruthToo = 16,  // the same of the truth's
};

std::vector<std::vector<Figures>> measure_stills(std::span<const Comparands> groups, unsigned reads);

}  // namespace glint
