#include "sim/texture/plane.h"

#include <sys/mman.h>

#include <new>

namespace glintsim {
namespace {

constexpr size_t kHugePageBytes = size_t{2} << 20;

float* allocate(size_t floats) {
  const size_t bytes = floats * sizeof(float);
  // First touch of small pages costs ten times as much as filling them.
  const bool huge = bytes >= 8 * kHugePageBytes;
  void* memory = nullptr;
  if (posix_memalign(&memory, huge ? kHugePageBytes : kMostLanes * sizeof(float), bytes) != 0) throw std::bad_alloc();
  if (huge) madvise(memory, bytes, MADV_HUGEPAGE);
  return static_cast<float*>(memory);
}

// An odd number of cache lines, so that a column does not fall into one cache set.
ptrdiff_t padded_width(int width) { return ptrdiff_t{((width + kMostLanes - 1) / kMostLanes) | 1} * kMostLanes; }

}  // namespace

Plane::Plane(const Rect& rect)
    : rect_(rect.empty() ? Rect{} : rect),
      stride_(padded_width(rect_.width())),
      values_(allocate(stride_ * rect_.height() + kMostLanes)) {}

Plane::Plane(const Rect& rect, float value) : Plane(rect) {
  std::fill_n(values_.get(), stride_ * rect_.height(), value);
}

void Plane::fill(const Rect& part, float value) {
  if (part.empty()) return;
  for (int y = part.y0; y < part.y1; ++y) std::fill_n(at(part.x0, y), part.width(), value);
}

void Plane::paste(const Plane& from, const Rect& part) {
  if (part.empty()) return;
  for (int y = part.y0; y < part.y1; ++y) std::copy_n(from.at(part.x0, y), part.width(), at(part.x0, y));
}

Plane Plane::cropped(const Rect& part) const {
  Plane copy(part);
  copy.paste(*this, part);
  return copy;
}

}  // namespace glintsim
