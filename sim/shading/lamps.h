// The general way to light a run of pixels: several coloured lamps, shadows, a probe, and a view that changes from
// pixel to pixel.
#pragma once

#include "sim/scene/scene.h"
#include "sim/shading/image.h"
#include "sim/shading/light.h"

namespace glint {

// What a beam gives at the centre of the region, over π.
Rgb strength_at_lid(const Beam& beam);

class Lamps {
 public:
  Lamps(const Light& light, const Direction& view, const GBuffer& gbuffer);

  // Specular light, and diffuse light before albedo, of a surface that lies on the G-buffer's pixels from `first`.
  void gather(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count, const RgbOut& specular,
              const RgbOut& diffuse) const;

 private:
  struct Run;

  // Whether any pixel is left lit.
  bool shadow(const Beam& beam, const LightBatch& aimed, const Run& run, float* gain) const;

  Light light_;
  Direction view_;
  const GBuffer& gbuffer_;
  std::vector<Beam> beams_;
};

}  // namespace glint
