// Under 1 % of pixel–light pairs sparkle, so they are narrowed down in four steps. Each step only sets aside pairs
// whose outcome is certain, and the argument for that stands beside its code.
//
// 1. A bound from the lobes alone rules out most pairs (hot_pixels).
// 2. Each pixel's own specular light settles most of the rest: too dim, or bright among bright neighbours (triage).
// 3. The filter runs on ranges, with scattered light anywhere from the least to the most possible (sparse).
// 4. The few pairs that are still unsure get their scattered light exactly (sparse).
//
// No lane of a kernel depends on another, so a pixel that is picked out gets the same bits as in a dense row.
#pragma once

#include "sim/render/skip/pair.h"
#include "sim/render/stages.h"

namespace glint {

// Whether every stage of the shot has a bound.
bool can_skip(const Shot& shot);

struct Search {
  const Stages& stages;
  std::span<const GBuffer> cycle;
  Rect tile;
  std::span<const Light> lights;
  std::span<const size_t> chosen;  // of those
};

using DenseSearch = std::function<void(const Rect& rect, size_t light, const SparkleSink& take)>;

// Returns the first row that it left, as the dense path would be quicker from there.
int search_by_skipping(const Search& search, const DenseSearch& search_densely, const SparkleSink& take);

}  // namespace glint
