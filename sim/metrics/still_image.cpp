#include "sim/metrics/still_image.h"

#include "sim/metrics/metrics.h"
#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/history.h"

namespace glintsim {

StillImage::StillImage(const Shot& shot) : shot_(shot), camera_(shot.camera()), measured_(camera_, camera_.pixels()) {
  require_pixels(shot, measured_.count());
  cycle_ = render_cycle(shot, camera_, camera_.pixels());
}

Plane StillImage::before(const Direction& light) const {
  return mean_lit_luminance(shot_, cycle_, {light}, camera_.pixels());
}

std::vector<Plane> StillImage::after(const Direction& light) const {
  std::vector<LitFrame> frames = light_cycle(shot_, cycle_, {light}, camera_.pixels());
  show_cycle(shot_, cycle_, {light}, frames);
  std::vector<Plane> shown(frames.size());
  std::ranges::transform(frames, shown.begin(), [](const LitFrame& frame) { return frame.image.luminance(); });
  return shown;
}

double StillImage::pct_above(std::span<const Plane> frames, double luminance) const {
  double sum = 0;
  for (const Plane& frame : frames) sum += mean([&](int x, int y) { return frame(x, y) > luminance ? 100 : 0; });
  return sum / static_cast<double>(frames.size());
}

}  // namespace glintsim
