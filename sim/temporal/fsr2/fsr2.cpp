#include "sim/temporal/fsr2/fsr2.h"

#include <cmath>
#include <utility>

#include "sim/texture/resample.h"

namespace glint {
namespace {

double lanczos2(double t) {
  return std::abs(t) < 1e-9 ? 1 : 2 * std::sin(kPi * t) * std::sin(kPi * t / 2) / (kPi * kPi * t * t);
}

AxisTaps lanczos_taps(std::span<const double> places, int low, int high) {
  AxisTaps taps{4};
  for (const double place : places) {
    const int first = static_cast<int>(std::floor(place - 0.5)) - 1;
    double sum = 0;
    for (int i = first; i < first + 4; ++i) sum += lanczos2(i + 0.5 - place);
    for (int i = first; i < first + 4; ++i) taps.add(std::clamp(i, low, high - 1), lanczos2(i + 0.5 - place) / sum);
  }
  return taps;
}

// Held to the range of the middle four taps, so that it does not ring.
void fetch_sharply(const Plane& from, const AxisTaps& across, const AxisTaps& down, Plane& to) {
  const Rect rect = to.rect();
  add_filtered(from, across, down, rect, to);
  for (size_t row = 0; row < static_cast<size_t>(rect.height()); ++row) {
    const float* upper = from.row(down.sources[4 * row + 1]);
    const float* lower = from.row(down.sources[4 * row + 2]);
    float* values = to.row(rect.y0 + static_cast<int>(row));
    for (size_t i = 0; i < static_cast<size_t>(rect.width()); ++i) {
      const int left = across.sources[4 * i + 1] - from.rect().x0;
      const int right = across.sources[4 * i + 2] - from.rect().x0;
      values[i] = std::clamp(values[i], std::min({upper[left], upper[right], lower[left], lower[right]}),
                             std::max({upper[left], upper[right], lower[left], lower[right]}));
    }
  }
}

Fsr2Memory blank_memory(const Rect& screen) {
  Fsr2Memory memory = {{}, Plane(screen, 1), Plane(screen, 0), Plane(screen, 1)};
  for (Plane& plane : memory.planes) plane = Plane(screen, 0);
  return memory;
}

}  // namespace

Rect Upscaler::rendered(const Rect& screen) const {
  const auto under = [&](int pixel) { return pixel_under(pixel, upscale); };
  return {under(screen.x0), under(screen.y0), under(screen.x1 - 1) + 1, under(screen.y1 - 1) + 1};
}

// A pixel's shading lies between the means of the two nearest blocks along each axis. A block's mean reads one pixel
// more, as it undoes the jitter. Colours and thin features reach less far than that.
Rect Upscaler::reach(const Rect& screen) const {
  const Rect blocks = rendered(screen).grown(kBlockSide / 2 + 1).coarsened(kBlockSide);
  return Rect{blocks.x0 * kBlockSide, blocks.y0 * kBlockSide, blocks.x1 * kBlockSide, blocks.y1 * kBlockSide}.grown(1);
}

Fsr2::Fsr2(const Upscaler& upscaler, const Rect& screen) : upscaler_(upscaler), memory_(blank_memory(screen)) {}

void Fsr2::move(const Rect& screen, const std::function<double(int, double)>& earlier) {
  const Fsr2Memory past = std::exchange(memory_, blank_memory(screen));
  const Rect was = past.fresh.rect();
  std::array<std::vector<double>, 2> places;
  for (int x = screen.x0; x < screen.x1; ++x) places[0].push_back(earlier(0, x + 0.5));
  for (int y = screen.y0; y < screen.y1; ++y) places[1].push_back(earlier(1, y + 0.5));
  const AxisTaps across = lanczos_taps(places[0], was.x0, was.x1);
  const AxisTaps down = lanczos_taps(places[1], was.y0, was.y1);
  for (int i = 0; i < Fsr2Memory::kCount; ++i) {
    i < Fsr2Memory::kLockLife ? fetch_sharply(past.planes[i], across, down, memory_.planes[i])
                              : add_bilinear(past.planes[i], earlier, memory_.planes[i]);
  }
  const auto holds = [](const Rect& rect, double x, double y) {
    return x >= rect.x0 && x < rect.x1 && y >= rect.y0 && y < rect.y1;
  };
  for (int y = screen.y0; y < screen.y1; ++y) {
    for (int x = screen.x0; x < screen.x1; ++x) {
      const Vec2 motion = {places[0][x - screen.x0] - x - 0.5, places[1][y - screen.y0] - y - 0.5};
      memory_.speed(x, y) = static_cast<float>(std::sqrt(motion[0] * motion[0] + motion[1] * motion[1]));
      memory_.stays(x, y) = holds(screen, x + 0.5 - motion[0], y + 0.5 - motion[1]) ? 1 : 0;
      for (int i = Fsr2Memory::kPastLuma; i < Fsr2Memory::kCount; ++i)
        memory_.planes[i](x, y) = std::floor(memory_.planes[i](x, y) + 0.5F);
      if (holds(was, x + 0.5 + motion[0], y + 0.5 + motion[1])) {
        memory_.fresh(x, y) = 0;
        continue;
      }
      for (Plane& plane : memory_.planes) plane(x, y) = 0;
    }
  }
}

void Fsr2::accumulate(const Fsr2Frame& frame) { accumulate_frame(upscaler_, frame, memory_); }

Image Fsr2::shown(const Rect& rect) const {
  Image image = upscaler_.sharpness ? Image::black(rect.grown(1)) : Image(rect, 3);
  for (int c = 0; c < 3; ++c) image.channels[c].paste(memory_.planes[c], image.rect() & memory_.fresh.rect());
  if (!upscaler_.sharpness) return image;
  Image sharp(rect, 3);
  sharpen_linear(image, *upscaler_.sharpness, sharp);
  return sharp;
}

}  // namespace glint
