// Picks some of a patch's flakes so that they still stand for all of them.
#pragma once

#include "bake/flakes/stencil.h"

namespace glint {

// Splits the flakes, in order of tilt, into `count` equal groups, and takes one from each: the lowest key that is
// `spacing_mm` from all taken so far, or else the one that comes nearest to that. Returns them by key.
Buffer<Stamp> thin_evenly(Buffer<Stamp> stamps, size_t count, double spacing_mm, const Box& bounds_mm);

}  // namespace glint
