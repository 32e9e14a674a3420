// Separable filtering, and the resizing built on it.
#pragma once

#include <functional>
#include <vector>

#include "sim/texture/mip_chain.h"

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

// Adds the filtered source to `part` of `sum`.
void add_filtered(const Plane& source, const AxisTaps& across, const AxisTaps& down, const Rect& part, Plane& sum);

// Adds a bilinear sample of the source to each pixel of `sum`, from `place(axis, its centre)`. Edges are clamped.
void add_bilinear(const Plane& source, const std::function<double(int, double)>& place, Plane& sum);

// The transpose of `add_filtered`: spreads each of `values` over the positions of `sum` that it would have been
// filtered from.
void add_spread(const Plane& values, const AxisTaps& across, const AxisTaps& down, Plane& sum);

// Of pixels `factor` times as wide, the one that holds this pixel's centre.
int pixel_under(int pixel, double factor);

// `rect` of the source with pixels `factor` times as wide, unfiltered.
Plane enlarged(const Plane& source, double factor, const Rect& rect);

// `rect` of an image of size `to`, whose texels are the area-weighted means of one of size `from`.
Plane resize_by_area(const Plane& source, Size from, Size to, const Rect& rect);

// A plane that holds `rect` of an image of `size`: the chain's level of that size, else its nearest level resized, or
// its constant.
PlanePtr plane_of(const MipChain& chain, Size size, const Rect& rect);

// Keeps level 0 and averages it down. `needs` must hold its own parents.
MipChain box_mips(const MipChain& top, const TexelNeeds& needs);

}  // namespace glint
