#pragma once

#include "sim/texture/plane.h"
#include "sim/texture/window.h"

namespace glint {

// A rectangle, or a coverage image stretched over one.
struct Shape {
  Box box;
  PlanePtr image = nullptr;

  // The image's nearest value; 0 outside the box.
  float coverage(const Vec2& at) const {
    const auto [s, t] = box.fraction(at);
    if (s < 0 || s >= 1 || t < 0 || t >= 1) return 0;
    if (!image) return 1;
    const Rect& rect = image->rect();
    return (*image)(rect.x0 + static_cast<int>(s * rect.width()), rect.y0 + static_cast<int>(t * rect.height()));
  }

  bool holds(const Vec2& at) const { return coverage(at) >= 0.5F; }
};

}  // namespace glint
