// Renders each still once, tile by tile and a few lights at a time, and shows it to every meter that wants it.
#pragma once

#include "sim/metrics/metrics.h"

namespace glint {

struct Wanted {
  bool sparkle = false;
  bool groups = false;  // of sparkling pixels
  bool luminance = false;
  bool look = false;
};

std::vector<std::vector<Figures>> measure_stills(std::span<const Comparands> groups, const Wanted& wanted);

}  // namespace glint
