// One light on one frame: lighting and scattering for every pixel of a rectangle.
#pragma once

#include "sim/scene/scene.h"
#include "sim/shading/image.h"
#include "sim/shading/lamps.h"
#include "sim/shading/light.h"
#include "sim/shading/scatter.h"

namespace glint {

enum class LightPart : std::uint8_t { kAll, kDiffuse, kSpecular };

class LightPass {
 public:
  // The first pass of scattering is done here, once for all of `rect`.
  LightPass(const Lighting& lighting, const std::optional<Scatter>& scatter, const GBuffer& gbuffer, const Light& light,
            const Direction& view, const Rect& rect);

  // Linear RGB over a part of that.
  Image shade(const Rect& rect, LightPart part = LightPart::kAll) const;

  // The specular light, before exposure, of another surface that lies on a run of these pixels.
  void reflect(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count,
               const RgbOut& specular) const;
  // Of the angle between the view and the facets that mirror the light into it.
  float cos_view_half() const { return light_.uniform || light_.has_vertical() ? 1 : lights_.terms[kCosViewHalf][0]; }

  // Whether the light or the view changes from pixel to pixel.
  bool varies() const { return lamps_.has_value(); }
  const GBuffer& gbuffer() const { return gbuffer_; }
  const Lighting& lighting() const { return lighting_; }

 private:
  void find_run_angles(const SurfaceSpan& surface, Point first, int count, Angles& angles) const;
  Image scatter_across(const Rect& rect) const;
  void gather_lamps(const Rect& rect);

  LightBatch lights_;
  const Lighting& lighting_;
  const GBuffer& gbuffer_;
  Light light_;
  std::optional<ScatterKernel> kernel_;
  Image across_;
  // Where the light is not one plain light on a plain lid: all of it, gathered once.
  std::optional<Lamps> lamps_;
  Image specular_;
  Image diffuse_;
  std::optional<std::pair<float, float>> local_scatter_;  // a pixel's own share, and the rest
};

}  // namespace glint
