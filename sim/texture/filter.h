// Separable filtering.
#pragma once

#include <span>
#include <vector>

#include "sim/texture/plane.h"

namespace glint {

// For each position of the result along one axis, the same number of source positions and their weights.
struct AxisTaps {
  int per_position = 0;
  std::vector<int> sources{};
  std::vector<float> weights{};

  void add(int source, double weight) {
    sources.push_back(source);
    weights.push_back(static_cast<float>(weight));
  }
};

// A source plane, and the plane that its filtered values are added to.
struct FilterTarget {
  const Plane* source;
  Plane* sum;
};

// Adds each filtered source to `part` of its sum.
void add_filtered(std::span<const FilterTarget> targets, const AxisTaps& across, const AxisTaps& down,
                  const Rect& part);
inline void add_filtered(const Plane& source, const AxisTaps& across, const AxisTaps& down, const Rect& part,
                         Plane& sum) {
  const FilterTarget target = {&source, &sum};
  add_filtered({&target, 1}, across, down, part);
}

// The transpose of `add_filtered`: spreads each of `values` over the positions of `sum` that it would have been
// filtered from.
void add_spread(const Plane& values, const AxisTaps& across, const AxisTaps& down, Plane& sum);

}  // namespace glint
