// Labels on pictures, in capitals of 5 × 7 pixels.
#pragma once

#include <string_view>

#include "sim/formats/raster.h"

namespace glint {

constexpr Size kLetterCell = {6, 10};

// One line, from the top left corner of `box`, which it stays inside. The image is RGB.
void draw_text(std::string_view text, const Rect& box, ByteImage& image);

}  // namespace glint
