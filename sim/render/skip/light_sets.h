// For each pixel of a rectangle, a set of up to kLightsPerPass lights: one bit each.
#pragma once

#include "sim/render/skip/pair.h"

namespace glint {

class LightSets {
 public:
  explicit LightSets(const Rect& rect) : rect_(rect), sets_(rect.area() + kMostLanes) {}

  const Rect& rect() const { return rect_; }
  // Row by row.
  uint64_t* data() { return sets_.data(); }
  uint64_t* at(int x, int y) { return &sets_[rect_.index(x, y)]; }
  const uint64_t* at(int x, int y) const { return &sets_[rect_.index(x, y)]; }

  size_t pair_count() const;

  // For a run of one row: the lights that at least `needed` of each pixel's `neighbours` have. Writes whole vectors.
  void shared_by_neighbours(Point first, int count, std::span<const Point> neighbours, int needed, uint64_t* out) const;

 private:
  Rect rect_;
  Buffer<uint64_t> sets_;
};

// Appends a pair for each light in the sets of a run of one row.
void list_pairs(const uint64_t* sets, int32_t first_place, int count, PairList& pairs);

}  // namespace glint
