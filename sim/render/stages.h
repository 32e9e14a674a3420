// The pipeline, in order: sample, decal, light, scatter, the stages before the filter, the filter, those after it.
// This is the only place that joins them. Stills, motions, the truth and the fit all call it.
#pragma once

#include <functional>
#include <variant>

#include "sim/render/shot.h"
#include "sim/shading/light_pass.h"
#include "sim/shading/sample.h"

namespace glint {

// Which sources of light a picture shows. The emissive accent is stylised, so figures leave it out.
enum class Glow : std::uint8_t { kLights, kLightsAndAccent, kAccent };

// What the temporal filter carries from frame to frame.
using History = std::variant<Image, Fsr2>;

class Stages {
 public:
  Stages(Shot shot, const Camera& camera, Glow glow = Glow::kLights);

  const Shot& shot() const { return shot_; }
  Glow glow() const { return glow_; }
  const Camera& camera() const { return camera_; }
  size_t frame_count() const { return jitter_.size(); }
  // How far around a pixel the G-buffer can change what is shown there.
  int apron() const;
  // The texels that `pixels` and their apron read. It uses the material's window only, so it can run before a bake.
  void add_needs(const Rect& pixels, TexelNeeds& needs) const;

  Sampler sampler(const Rect& pixels, size_t frame) const {
    return {shading_camera_, shot_.profile.filtering, pixels, sample_shift(frame, shading_camera_)};
  }
  // Under an upscaler, the pixels that are rendered for some of the display's, and an image of those as it would be
  // displayed unfiltered. `light` and `lit` work on rendered pixels.
  Rect rendered(const Rect& pixels) const;
  Image displayed(Image image, const Rect& pixels) const;

  // Sample and decal, over `pixels` and their apron.
  GBuffer surface(const Rect& pixels, size_t frame) const { return std::move(surfaces(pixels, frame, 1)[0]); }
  std::vector<GBuffer> surface_cycle(const Rect& pixels) const { return surfaces(pixels, 0, frame_count()); }

  // Light and scatter. `lit` then gives what the filter needs to show any part of `pixels`.
  LightPass light(const GBuffer& gbuffer, const Light& light) const;
  Image lit(const LightPass& pass, size_t frame, const Rect& pixels) const;

  // A still camera's settled cycle, some rows at a time. `see_lit` may be null; it is also told the rows that count.
  using LitVisitor = std::function<void(const Image& lit, const Rect& part)>;
  using ShownVisitor = std::function<void(size_t frame, Image& shown)>;
  void run_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels, const LitVisitor& see_lit,
                 const ShownVisitor& see_shown) const;
  // What the last frame of that cycle leaves.
  History settled_history(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const;

  // One frame on from what an `earlier` camera left. Here too, what is shown is in the last stage's colour space.
  Image advance(const GBuffer& gbuffer, const Light& light, size_t frame, const Rect& pixels, const Camera& earlier,
                History& history) const;
  // The pixels that `earlier` must show for that.
  Rect shown_earlier(const Camera& earlier, const Rect& pixels) const;

 private:
  std::vector<GBuffer> surfaces(const Rect& pixels, size_t first_frame, size_t count) const;
  std::vector<Image> lit_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const;
  std::vector<Image> settle(std::span<const Image> frames, const Rect& pixels) const;
  Fsr2 settle_upscaler(std::span<const GBuffer> surfaces, const Light& light, const Rect& pixels,
                       const LitVisitor& see_lit, const ShownVisitor& see_shown) const;
  Fsr2Frame upscaler_frame(const Image& lit, size_t frame, const Rect& pixels) const;
  Image upscaled(const Fsr2& upscaler, const Rect& pixels) const;
  // In the pixels of one of the cameras.
  Vec2 sample_shift(size_t frame, const Camera& camera) const;
  Rect shaded(const Rect& pixels) const;
  Image after_filter(Image image) const;
  Image apply(ImageStage::When when, const LightPass* pass, Image image) const;

  Shot shot_;
  Camera camera_;
  Camera render_camera_;
  Camera shading_camera_;
  Glow glow_;
  std::vector<Vec2> jitter_;
};

}  // namespace glint
