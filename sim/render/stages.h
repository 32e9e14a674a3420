// The pipeline, in order: sample, decal, light, scatter, the stages before the filter, the filter, those after it.
// This is the only place that joins them. Stills, motions, the truth and the fit all call it.
#pragma once

#include <functional>

#include "sim/render/shot.h"
#include "sim/shading/light_pass.h"
#include "sim/shading/sample.h"

namespace glint {

// Which sources of light a picture shows. The emissive accent is stylised, so figures leave it out.
enum class Emission : std::uint8_t { kLights, kLightsAndAccent, kAccent };

// Some rows of one frame of a settled cycle.
struct CycleFrame {
  size_t index;
  Rect part;
  const Image& lit;  // of rendered pixels
  Image codes;       // as the clamp took those in, where they are kept
  Image shown;       // in the last stage's colour space
};

// `pixels` are the display's. A filter that upscales has fewer, which are called rendered.
class Stages {
 public:
  Stages(Shot shot, const Camera& camera, Emission emission = Emission::kLights);

  const Shot& shot() const { return shot_; }
  Emission emission() const { return emission_; }
  const Camera& camera() const { return camera_; }
  size_t frame_count() const { return shifts_.size(); }
  // How far around a rendered pixel the G-buffer can change its lit value.
  int light_reach() const;

  // The texels that showing `pixels` reads. It uses the material's window only, so it can run before a bake.
  void add_needs(const Rect& pixels, TexelNeeds& needs) const;
  Sampler sampler(const Rect& shaded, size_t frame) const {
    return {shading_camera_, shot_.profile.filtering, shaded, sample_shift(frame, shading_camera_)};
  }
  // The rendered pixels that showing `pixels` reads.
  Rect rendered(const Rect& pixels) const { return filter_->reach(viewport(pixels)); }
  // An image of rendered pixels, as it would be displayed unfiltered. It is made in `spare` if the two differ.
  const Image& displayed(const Image& image, const Rect& pixels, Image& spare) const;

  // Sample and decal, for all that `pixels` read.
  GBuffer surface(const Rect& pixels, size_t frame) const { return std::move(surfaces(pixels, frame, 1)[0]); }
  std::vector<GBuffer> surface_cycle(const Rect& pixels) const { return surfaces(pixels, 0, frame_count()); }
  // Light and scatter, on rendered pixels. `lit` adds the stages before the filter.
  LightPass light(const GBuffer& gbuffer, const Light& light) const;
  Image shade(const LightPass& pass, const Rect& rect) const;
  Image lit(const LightPass& pass, size_t frame, const Rect& rect) const;

  // A still camera's settled cycle. With `keeps_steps`, each frame comes whole and with its codes, for a fit.
  void run_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels,
                 const std::function<void(CycleFrame&)>& visit, bool keeps_steps = false) const;
  // What the last frame of that cycle leaves.
  std::unique_ptr<History> settled_history(std::span<const GBuffer> cycle, const Light& light,
                                           const Rect& pixels) const;
  // One frame on from what an `earlier` camera left, in the last stage's colour space.
  Image advance(const GBuffer& gbuffer, const Light& light, size_t frame, const Rect& pixels, const Camera& earlier,
                History& history) const;
  // The pixels that `earlier` must show for that.
  Rect shown_earlier(const Camera& earlier, const Rect& pixels) const;

 private:
  Viewport viewport(const Rect& pixels) const;
  std::vector<GBuffer> surfaces(const Rect& pixels, size_t first_frame, size_t count) const;
  std::vector<Image> lit_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const;
  // In the pixels of one of the cameras.
  Vec2 sample_shift(size_t frame, const Camera& camera) const;
  Rect shaded(const Rect& pixels) const;
  Image apply(ImageStage::When when, const LightPass* pass, Image image) const;

  Shot shot_;
  std::shared_ptr<const TemporalFilter> filter_;
  Camera camera_;
  Camera render_camera_;
  Camera shading_camera_;
  Emission emission_;
  std::vector<Vec2> shifts_;
};

}  // namespace glint
