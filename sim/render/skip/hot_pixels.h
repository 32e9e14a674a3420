// Conservative bounds on each pixel's brightness under each light.
#pragma once

#include "sim/render/skip/light_sets.h"

namespace glint {

// What holds for all of a tile.
struct TileBounds {
  float pass_from = 0;      // a pixel that is no brighter, before the exposure, cannot pass
  float fail_until = 0;     // and one that is as bright cannot fail
  float most_diffuse = 0;   // no pixel's diffuse light passes this, scattered or not
  Rgb weights{};            // of the channels, in a pixel's brightness
  bool by_channel = false;  // brightness lies between the weighted channels; otherwise it is their sum
};

TileBounds find_tile_bounds(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                            std::span<const Overlay> overlays);

// Adds to each pixel's set the lights under which it may pass the threshold in some frame, judged by its lobes alone.
void mark_hot_pixels(const Shot& shot, std::span<const GBuffer> cycle, const TileBounds& bounds,
                     std::span<const Incidence> lights, const Rect& rect, LightSets& hot);

// A tighter bound, from the pixel's specular light. Sets either of these bits, or both, in its grade.
constexpr uint32_t kMayPass = 1;
constexpr uint32_t kMayFail = 2;
void grade_pixels(const TileBounds& bounds, const SurfaceSpan& surface, const RgbIn& specular, int count,
                  uint32_t* grades);

}  // namespace glint
