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
  LightPass(const Lighting& lighting, const std::optional<Scatter>& scatter, const GBuffer& gbuffer, const Light& light,
            const Direction& view);

  // Linear RGB. The G-buffer must reach as far past `rect` as scattering does.
  Image shade(const Rect& rect, LightPart part = LightPart::kAll) const;

  // Light before albedo and exposure, into whichever is not null. Without lamps, diffuse light is one grey channel.
  void gather(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count, const RgbOut* specular,
              const RgbOut* diffuse) const;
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
  void shade_unscattered(LightPart part, Image& image) const;
  void shade_scattered(const ScatterKernel& kernel, LightPart part, Image& image) const;

  LightBatch lights_;
  const Lighting& lighting_;
  const GBuffer& gbuffer_;
  Light light_;
  std::optional<Lamps> lamps_;  // where the light is not one plain light on a plain lid
  std::optional<ScatterKernel> kernel_;
};

}  // namespace glint
