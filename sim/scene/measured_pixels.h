#pragma once

#include "sim/scene/camera.h"

namespace glint {

// Which pixels of a rectangle count.
class MeasuredPixels {
 public:
  MeasuredPixels(const Camera& camera, const Rect& rect);

  const Rect& rect() const { return rect_; }
  bool holds(int x, int y) const { return inside_.empty() || inside_[rect_.index(x, y)] != 0; }
  size_t count() const { return count_; }

  // Those for which `keeps(x, y)`.
  template <class Keeps>
  MeasuredPixels only(const Keeps& keeps) const {
    MeasuredPixels kept = *this;
    for_each([&](int x, int y) {
      if (keeps(x, y)) return;
      kept.inside_.resize(rect_.area(), 1);
      kept.inside_[rect_.index(x, y)] = 0;
      --kept.count_;
    });
    return kept;
  }

  // Calls `visit(x, y, count)` on runs of them, row by row.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (int y = rect_.y0; y < rect_.y1; ++y) {
      for (int x = rect_.x0; x < rect_.x1; ++x) {
        const int first = x;
        if (inside_.empty()) x = rect_.x1;
        while (x < rect_.x1 && holds(x, y)) ++x;
        if (x > first) visit(first, y, x - first);
      }
    }
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_run([&](int first, int y, int count) {
      for (int x = first; x < first + count; ++x) visit(x, y);
    });
  }

 private:
  Rect rect_;
  Buffer<uint8_t> inside_;  // empty where all do
  size_t count_;
};

}  // namespace glint
