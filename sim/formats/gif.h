// Animated GIF, through giflib.
#pragma once

#include <functional>

#include "sim/formats/raster.h"

namespace glint {

// The frames are RGB, of one size. It asks for them in turn, and holds one at a time.
Bytes encode_gif(size_t count, const std::function<ByteImage(size_t)>& frame);

}  // namespace glint
