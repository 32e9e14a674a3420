// Renders each still once, tile by tile and a few lights at a time, and shows it to every meter that wants it.
#pragma once

#include "sim/metrics/metrics.h"

namespace glint {

// What a metric reads of a renderer's still pictures.
enum Reads : std::uint8_t {
  kSparkles = 1,
  kSparkleGroups = 2,
  kLuminance = 4,
  kColours = 8,
  kPeak = 16,
  kFlip = 32,
  kTruthToo = 64,  // the same of the truth's
};

constexpr bool has(unsigned reads, unsigned any) { return (reads & any) != 0; }

// The pixels whose look is judged: those that are measured, and clear of the lid's outline.
size_t count_judged_pixels(const Renderer& renderer);

std::vector<std::vector<Figures>> measure_stills(std::span<const Comparands> groups, unsigned reads);

}  // namespace glint
