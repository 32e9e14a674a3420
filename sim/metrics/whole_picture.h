// A whole region under a still camera, for metrics that look at a few lights' pictures.
#pragma once

#include "sim/metrics/passes.h"
#include "sim/texture/plane_map.h"

namespace glint {

class WholePicture {
 public:
  explicit WholePicture(const Renderer& renderer)
      : renderer_(renderer), measured_(renderer.camera(), renderer.camera().pixels()) {
    require_pixels(renderer, measured_.count());
    still_ = renderer.still(measured_.rect());
  }

  const MeasuredPixels& measured() const { return measured_; }

  // Luminance, averaged over the jitter cycle.
  Plane averaged(const Direction& light, Stage stage) const {
    const float per_frame = 1 / static_cast<float>(renderer_.frame_count());
    Plane total = still_->total_luminance({light}, stage);
    if (per_frame == 1) return total;
    return map_planes(total.rect(), [&](float sum) { return sum * per_frame; }, total);
  }

  template <class Value>
  double mean(const Value& value_at) const {
    double sum = 0;
    measured_.for_each([&](int x, int y) { sum += value_at(x, y); });
    return sum / static_cast<double>(measured_.count());
  }

  // Percent of pixels, over the frames that are shown.
  double pct_above(const Direction& light, double luminance) const {
    size_t count = 0;
    still_->render({light}, Stage::kShown, Still::Frames::kAll, [&](size_t /*frame*/, const Image& rows) {
      const Plane shown = rows.luminance();
      const Rect part = rows.rect() & measured_.rect();
      for (int y = part.y0; y < part.y1; ++y) {
        for (int x = part.x0; x < part.x1; ++x) count += shown(x, y) > luminance && measured_.holds(x, y) ? 1 : 0;
      }
    });
    return 100 * static_cast<double>(count) / static_cast<double>(measured_.count() * renderer_.frame_count());
  }

 private:
  const Renderer& renderer_;
  MeasuredPixels measured_;
  std::unique_ptr<Still> still_;
};

}  // namespace glint
