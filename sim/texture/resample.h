// Resizing, by separable filters.
#pragma once

#include <functional>
#include <vector>

#include "sim/texture/filter.h"
#include "sim/texture/mip_chain.h"

namespace glint {

// Adds a bilinear sample of the source to each pixel of `sum`, from `place(axis, its centre)`. Edges are clamped.
void add_bilinear(const Plane& source, const std::function<double(int, double)>& place, Plane& sum);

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
