// Troy Sobotka's AgX tone curve, with Benjamin Wrensch's fit to its default contrast.
#pragma once

#include "sim/shading/image.h"

namespace glint {

// From linear light to sRGB codes. A strong colour may lie a little outside 0 to 1.
Image agx(const Image& linear);

}  // namespace glint
