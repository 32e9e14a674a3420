#pragma once

#include <cassert>
#include <memory>
#include <utility>

#include "sim/core/lanes.h"
#include "sim/core/memory.h"
#include "sim/texture/rect.h"

namespace glint {

// One channel of part of an image. Coordinates are those of the whole image; rows are aligned and padded.
class Plane {
 public:
  Plane() = default;
  explicit Plane(const Rect& rect);  // not initialised
  Plane(const Rect& rect, float value);

  const Rect& rect() const { return rect_; }
  ptrdiff_t stride() const { return stride_; }
  float* at(int x, int y) { return values_.get() + offset(x, y); }
  const float* at(int x, int y) const { return values_.get() + offset(x, y); }
  float* row(int y) { return at(rect_.x0, y); }
  const float* row(int y) const { return at(rect_.x0, y); }
  float& operator()(int x, int y) { return *at(x, y); }
  float operator()(int x, int y) const { return *at(x, y); }

  // Asks for a run to be brought into the cache, if the plane has that row. A tile's rows are too short for the
  // processor to see the next coming.
  [[gnu::always_inline]] void prefetch(int x, int y, int count) const {
    if (y >= rect_.y1) return;
    for (const float *next = at(x, y), *end = next + count; next < end; next += kMostLanes)
      __builtin_prefetch(next, 0, 2);
  }

  void fill(const Rect& part, float value);
  // Copies `part` of another plane, to the same place.
  void paste(const Plane& from, const Rect& part);
  Plane cropped(const Rect& part) const;

 private:
  struct Free {
    void operator()(float* values) const { free_counted(values); }
  };
  ptrdiff_t offset(int x, int y) const {
    assert(y >= rect_.y0 && y < rect_.y1 && x >= rect_.x0 && x <= rect_.x1);
    return (y - rect_.y0) * stride_ + (x - rect_.x0);
  }

  Rect rect_;
  ptrdiff_t stride_ = 0;
  std::unique_ptr<float, Free> values_;
};

// Finished planes are shared: between chains, and between the channels of a grey image.
using PlanePtr = std::shared_ptr<const Plane>;

inline PlanePtr share(Plane plane) { return std::make_shared<const Plane>(std::move(plane)); }

}  // namespace glint
