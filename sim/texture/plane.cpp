#include "sim/texture/plane.h"

namespace glint {
namespace {

// An odd number of cache lines, so that a column does not fall into one cache set.
ptrdiff_t padded_width(int width) { return whole_vectors(width) | kMostLanes; }

}  // namespace

Plane::Plane(const Rect& rect)
    : rect_(rect.empty() ? Rect{} : rect),
      stride_(padded_width(rect_.width())),
      values_(static_cast<float*>(allocate_counted((stride_ * rect_.height() + kMostLanes) * sizeof(float)))) {}

Plane::Plane(const Rect& rect, float value) : Plane(rect) {
  std::fill_n(values_.get(), stride_ * rect_.height(), value);
}

void Plane::fill(const Rect& part, float value) {
  if (part.empty()) return;
  for (int y = part.y0; y < part.y1; ++y) std::fill_n(at(part.x0, y), part.width(), value);
}

void Plane::paste(const Plane& from, const Rect& part) {
  if (part.empty()) return;
  assert(rect_.holds(part) && from.rect_.holds(part));
  for (int y = part.y0; y < part.y1; ++y) std::copy_n(from.at(part.x0, y), part.width(), at(part.x0, y));
}

Plane Plane::cropped(const Rect& part) const {
  Plane copy(part);
  copy.paste(*this, part);
  return copy;
}

}  // namespace glint
