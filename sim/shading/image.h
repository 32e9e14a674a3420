// What passes between the stages of the dense path.
#pragma once

#include <optional>
#include <vector>

#include "sim/scene/camera.h"
#include "sim/shading/colour_space.h"
#include "sim/texture/plane.h"

namespace glint {

// Calls `work(x, y, count)` on runs of a rectangle's rows that each fit a batch.
template <class Work>
void for_each_run(const Rect& rect, const Work& work) {
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kBatchSize) work(x, y, std::min(kBatchSize, rect.x1 - x));
  }
}

// One frame's surface, before any light.
struct GBuffer {
  std::array<Plane, kSurfaceChannelCount> planes;
  std::vector<Plane> smooth_normal;  // without the maps; empty on a flat lid, where it is (0, 0, 1)
  double mm_per_pixel = 1;
  std::optional<Plane> slack_radians{};  // where a pixel stands for all the normals this near to its own

  std::vector<Plane> position_mm{};  // these three only on a mesh
  Vec3 eye_mm{};
  std::shared_ptr<const MeshView> mesh{};

  bool is_one_of_many = false;  // that take turns, so that none of it is still in the cache

  // With room for what the camera's surface needs; not initialised.
  static GBuffer over(const Rect& rect, const Camera& camera);
  // `rect` of it, with each pixel made into 2 × 2.
  GBuffer doubled(const Rect& rect) const;
  // All but the decal's planes.
  void set_geometry(int x, int y, const std::optional<SurfacePoint>& point);

  const Rect& rect() const { return planes[0].rect(); }
  SurfaceSpan at(int x, int y) const {
    SurfaceSpan span;
    for (size_t channel = 0; channel < span.size(); ++channel) span[channel] = planes[channel].at(x, y);
    return span;
  }
  std::array<float*, kSurfaceChannelCount> out(int x, int y) {
    std::array<float*, kSurfaceChannelCount> span{};
    for (size_t channel = 0; channel < span.size(); ++channel) span[channel] = planes[channel].at(x, y);
    return span;
  }
};

// RGB, or luminance alone.
struct Image {
  std::vector<Plane> channels;
  const ColourSpace* space = &linear_space();

  Image() = default;
  Image(const Rect& rect, int channel_count, const ColourSpace& coded_in = linear_space());

  static Image black(const Rect& rect);

  const Rect& rect() const { return channels[0].rect(); }
  int channel_count() const { return static_cast<int>(channels.size()); }
  // Luminance alone stands for all three.
  RgbIn in(int x, int y) const {
    return {channels[0].at(x, y), channels[channels.size() / 2].at(x, y), channels.back().at(x, y)};
  }
  RgbOut out(int x, int y) {
    return {channels[0].at(x, y), channels[channels.size() / 2].at(x, y), channels.back().at(x, y)};
  }

  Image cropped(const Rect& part) const;
  void convert(const ColourSpace& to, float nits);
  // Of a linear image.
  Plane luminance() const;
};

}  // namespace glint
