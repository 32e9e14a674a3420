#include "sim/render/stages.h"

#include "sim/core/call.h"
#include "sim/shading/gbuffer.h"
#include "sim/texture/resample.h"

namespace glint {

using When = ImageStage::When;

Stages::Stages(Shot shot, const Camera& camera, Emission emission)
    : shot_(std::move(shot)),
      filter_(make_filter(shot_.profile.temporal)),
      camera_(camera),
      render_camera_(camera.coarsened(filter_->upscale())),
      shading_camera_(render_camera_.coarsened(shot_.profile.coarse_shading ? 2 : 1)),
      emission_(emission),
      shifts_(filter_->sample_shifts(camera.level() ? 1 : shot_.profile.jitter_frames)) {}

int Stages::light_reach() const {
  return shot_.profile.light_reach(render_camera_.mm_per_pixel()) + shot_.method.extra_apron;
}

// A swatch fills its screen. A mesh goes on past the region, and a picture may show any of it.
Viewport Stages::viewport(const Rect& pixels) const {
  constexpr int kFarPixels = 1 << 20;
  return {pixels.grown(shot_.profile.reach(When::kAfterFilter)),
          (camera_.pixels() | pixels).grown(camera_.mesh() ? kFarPixels : 0), shot_.profile.nits};
}

const Image& Stages::displayed(const Image& image, const Rect& pixels, Image& spare) const {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): callers use it within the one expression
  if (filter_->upscale() == 1) return image;
  spare.channels.clear();
  for (const Plane& plane : image.channels) spare.channels.push_back(enlarged(plane, filter_->upscale(), pixels));
  return spare;
}

Rect Stages::shaded(const Rect& pixels) const {
  return rendered(pixels).grown(light_reach()).coarsened(shot_.profile.coarse_shading ? 2 : 1);
}

Vec2 Stages::sample_shift(size_t frame, const Camera& camera) const {
  const double scale = render_camera_.mm_per_pixel() / camera.mm_per_pixel();
  return {shifts_[frame][0] * scale, shifts_[frame][1] * scale};
}

void Stages::add_needs(const Rect& pixels, TexelNeeds& needs) const {
  for (size_t frame = 0; frame < frame_count(); ++frame)
    sampler(shaded(pixels), frame).add_needs(shot_.material.window, needs);
  // Highlights are found from the display's own pixels, anywhere in each.
  Sampler(camera_, shot_.profile.filtering, pixels.grown(1), {}).add_needs(shot_.material.window, needs);
}

std::vector<GBuffer> Stages::surfaces(const Rect& pixels, size_t first_frame, size_t count) const {
  const Profile& profile = shot_.profile;
  std::vector<Vec2> shifts;
  for (size_t frame = first_frame; frame < first_frame + count; ++frame)
    shifts.push_back(sample_shift(frame, shading_camera_));
  std::vector<GBuffer> gbuffers =
      render_gbuffers(shot_.material, profile.filtering, profile.blending, shading_camera_, shaded(pixels), shifts);
  for (size_t i = 0; profile.coarse_shading && i < count; ++i)
    gbuffers[i] = gbuffers[i].doubled(rendered(pixels).grown(light_reach()));
  return gbuffers;
}

LightPass Stages::light(const GBuffer& gbuffer, const Light& light) const {
  return {shot_.profile.lighting, shot_.profile.scatter, gbuffer, light, shot_.scene.view};
}

Image Stages::shade(const LightPass& pass, const Rect& rect) const {
  return shot_.shade ? shot_.shade(pass, rect) : pass.shade(rect);
}

Image Stages::lit(const LightPass& pass, size_t frame, const Rect& rect) const {
  const Profile& profile = shot_.profile;
  Image image = emission_ == Emission::kAccent
                    ? Image::black(rect)
                    : apply(When::kBeforeFilter, &pass, shade(pass, rect.grown(profile.reach(When::kBeforeFilter))));
  if (emission_ != Emission::kLights)
    add_accent(shot_.material, profile.filtering, render_camera_, sample_shift(frame, render_camera_), image);
  return image;
}

std::vector<Image> Stages::lit_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const {
  std::vector<Image> frames;
  for (size_t frame = 0; frame < cycle.size(); ++frame) {
    stop_if_cancelled();
    frames.push_back(lit(this->light(cycle[frame], light), frame, rendered(pixels)));
  }
  return frames;
}

void Stages::run_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels,
                       const std::function<void(CycleFrame&)>& visit, bool keeps_steps) const {
  const std::vector<Image> frames = lit_cycle(cycle, light, pixels);
  const int band_rows = keeps_steps ? pixels.height() : filter_->band_rows(frames.size());
  for (const Rect& band : split_evenly(pixels, {pixels.width(), band_rows})) {
    Viewport asked = viewport(band);
    asked.keeps_codes = keeps_steps;
    filter_->settle({frames, shifts_}, asked, [&](size_t index, Image shown, Image codes) {
      CycleFrame frame = {index, band, frames[index], std::move(codes),
                          apply(When::kAfterFilter, nullptr, std::move(shown))};
      visit(frame);
    });
  }
}

std::unique_ptr<History> Stages::settled_history(std::span<const GBuffer> cycle, const Light& light,
                                                 const Rect& pixels) const {
  return filter_->settled_history({lit_cycle(cycle, light, pixels), shifts_}, viewport(pixels));
}

Image Stages::advance(const GBuffer& gbuffer, const Light& light, size_t frame, const Rect& pixels,
                      const Camera& earlier, History& history) const {
  Image image = lit(this->light(gbuffer, light), frame, rendered(pixels));
  return apply(When::kAfterFilter, nullptr,
               history.advance(std::move(image), shifts_[frame], viewport(pixels), earlier, camera_));
}

Rect Stages::shown_earlier(const Camera& earlier, const Rect& pixels) const {
  return filter_->reach_back(earlier, camera_, viewport(pixels).pixels).grown(-shot_.profile.reach(When::kAfterFilter));
}

Image Stages::apply(When when, const LightPass* pass, Image image) const {
  for (const auto& [stage, settings] : shot_.profile.image_stages) {
    if (stage->when == when) image = stage->apply({settings, pass, shot_.profile.nits}, std::move(image));
  }
  return image;
}

}  // namespace glint
