// Kernels work on whole vectors of up to this many floats, so they may run that far past the end of a row.
#pragma once

namespace glint {

constexpr int kMostLanes = 16;

constexpr int whole_vectors(int count) { return (count + kMostLanes - 1) / kMostLanes * kMostLanes; }

}  // namespace glint
