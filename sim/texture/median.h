#pragma once

#include <algorithm>

#include "sim/core/memory.h"

namespace glint {

// The upper median; 0 of nothing.
inline float median(Buffer<float> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// 0 of nothing.
inline double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace glint
