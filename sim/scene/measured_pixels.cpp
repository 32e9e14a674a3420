#include "sim/scene/measured_pixels.h"

namespace glint {

MeasuredPixels::MeasuredPixels(const Camera& camera, const Rect& rect) : rect_(rect), count_(rect.area()) {
  if (camera.measures_all() && camera.pixels().holds(rect)) return;
  inside_.reserve(rect.area());
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; ++x) inside_.push_back(camera.measures(x, y) ? 1 : 0);
  }
  count_ = std::ranges::count(inside_, 1);
}

}  // namespace glint
