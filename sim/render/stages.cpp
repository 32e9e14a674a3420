#include "sim/render/stages.h"

#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/shading/gbuffer.h"
#include "sim/temporal/history.h"
#include "sim/texture/resample.h"

namespace glint {

using When = ImageStage::When;

Stages::Stages(Shot shot, const Camera& camera, Glow glow)
    : shot_(std::move(shot)),
      camera_(camera),
      render_camera_(camera.coarsened(shot_.profile.upscaler ? shot_.profile.upscaler->upscale : 1)),
      shading_camera_(render_camera_.coarsened(shot_.profile.coarse_shading ? 2 : 1)),
      glow_(glow),
      jitter_(jitter_cycle(camera.level() ? 1 : shot_.profile.jitter_frames)) {}

int Stages::apron() const { return shot_.profile.apron(render_camera_.mm_per_pixel()) + shot_.method.extra_apron; }

Rect Stages::rendered(const Rect& pixels) const {
  return shot_.profile.upscaler ? shot_.profile.upscaler->rendered(pixels.grown(Upscaler::kMarginPixels)) : pixels;
}

Image Stages::displayed(Image image, const Rect& pixels) const {
  if (const std::optional<Upscaler>& upscaler = shot_.profile.upscaler) {
    for (Plane& plane : image.channels) plane = enlarged(plane, upscaler->upscale, pixels);
  }
  return image;
}

Rect Stages::shaded(const Rect& pixels) const {
  return rendered(pixels).grown(apron()).coarsened(shot_.profile.coarse_shading ? 2 : 1);
}

// FSR 2 moves the scene by its jitter, and so the samples against it.
Vec2 Stages::sample_shift(size_t frame, const Camera& camera) const {
  const double scale = (shot_.profile.upscaler ? -1 : 1) * render_camera_.mm_per_pixel() / camera.mm_per_pixel();
  return {jitter_[frame][0] * scale, jitter_[frame][1] * scale};
}

void Stages::add_needs(const Rect& pixels, TexelNeeds& needs) const {
  for (size_t frame = 0; frame < frame_count(); ++frame)
    sampler(shaded(pixels), frame).add_needs(shot_.material.window, needs);
  // Highlights are found from the display's own pixels.
  Sampler(camera_, shot_.profile.filtering, pixels, {}).add_needs(shot_.material.window, needs);
}

std::vector<GBuffer> Stages::surfaces(const Rect& pixels, size_t first_frame, size_t count) const {
  const Profile& profile = shot_.profile;
  std::vector<Vec2> shifts;
  for (size_t frame = first_frame; frame < first_frame + count; ++frame)
    shifts.push_back(sample_shift(frame, shading_camera_));
  std::vector<GBuffer> gbuffers =
      render_gbuffers(shot_.material, profile.filtering, profile.blending, shading_camera_, shaded(pixels), shifts);
  for (size_t i = 0; profile.coarse_shading && i < count; ++i)
    gbuffers[i] = gbuffers[i].doubled(rendered(pixels).grown(apron()));
  return gbuffers;
}

LightPass Stages::light(const GBuffer& gbuffer, const Light& light) const {
  return {shot_.profile.lighting, shot_.profile.scatter, gbuffer, light, shot_.scene.view};
}

Image Stages::lit(const LightPass& pass, size_t frame, const Rect& pixels) const {
  const Profile& profile = shot_.profile;
  const Rect rect = pixels.grown(profile.filter_reach());
  Image image = glow_ == Glow::kAccent
                    ? Image::black(rect)
                    : apply(When::kBeforeFilter, &pass, pass.shade(rect.grown(profile.reach(When::kBeforeFilter))));
  if (glow_ != Glow::kLights)
    add_accent(shot_.material, profile.filtering, render_camera_, sample_shift(frame, render_camera_), image);
  return image;
}

std::vector<Image> Stages::lit_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const {
  std::vector<Image> frames;
  for (size_t frame = 0; frame < cycle.size(); ++frame) {
    stop_if_cancelled();
    frames.push_back(lit(this->light(cycle[frame], light), frame, pixels));
  }
  return frames;
}

std::vector<Image> Stages::settle(std::span<const Image> frames, const Rect& pixels) const {
  const Profile& profile = shot_.profile;
  const Rect rect = pixels.grown(profile.reach(When::kAfterFilter));
  const std::optional<Temporal>& filter = profile.temporal;
  const bool changes = filter && (frames.size() > 1 || !filter->rule->holds_centre);
  std::vector<Image> codes;
  for (const Image& frame : frames) {
    codes.push_back(filter ? encoded(*filter, profile.nits, frame, changes ? rect.grown(Temporal::kReach) : rect)
                           : frame.cropped(rect));
  }
  return changes ? settle_cycle(*filter, codes) : std::move(codes);
}

Fsr2Frame Stages::upscaler_frame(const Image& lit, size_t frame, const Rect& pixels) const {
  return {shot_.profile.upscaler.value(), lit, pixels.grown(Upscaler::kMarginPixels), jitter_[frame]};
}

Image Stages::upscaled(const Fsr2& upscaler, const Rect& pixels) const {
  return after_filter(upscaler.shown(pixels.grown(shot_.profile.reach(When::kAfterFilter))));
}

// It settles, and then runs for one more cycle, which is shown.
Fsr2 Stages::settle_upscaler(std::span<const GBuffer> surfaces, const Light& light, const Rect& pixels,
                             const LitVisitor& see_lit, const ShownVisitor& see_shown) const {
  std::vector<Fsr2Frame> cycle;
  for (size_t frame = 0; frame < surfaces.size(); ++frame) {
    Image image = lit(this->light(surfaces[frame], light), frame, rendered(pixels));
    cycle.push_back(upscaler_frame(image, frame, pixels));
    if (see_lit) see_lit(displayed(std::move(image), pixels), pixels);
  }
  Fsr2 upscaler(shot_.profile.upscaler.value(), pixels.grown(Upscaler::kMarginPixels));
  const int phases = static_cast<int>(cycle.size());
  for (int frame = -Upscaler::kSettlingFrames; frame < phases; ++frame) {
    stop_if_cancelled();
    upscaler.accumulate(cycle[wrap(frame, phases)]);
    if (frame < 0 || !see_shown) continue;
    Image shown = upscaled(upscaler, pixels);
    see_shown(frame, shown);
  }
  return upscaler;
}

void Stages::run_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels,
                       const LitVisitor& see_lit, const ShownVisitor& see_shown) const {
  if (shot_.profile.upscaler) {
    settle_upscaler(cycle, light, pixels, see_lit, see_shown);
    return;
  }
  const std::vector<Image> frames = lit_cycle(cycle, light, pixels);
  // A band's images stay in the cache from one stage to the next.
  const int band_rows = cycle.size() > 1 ? 20 : 44;
  for (const Rect& band : split_evenly(pixels, {pixels.width(), band_rows})) {
    std::vector<Image> history = settle(frames, band);
    for (size_t frame = 0; frame < frames.size(); ++frame) {
      if (see_lit) see_lit(frames[frame], band);
      Image shown = after_filter(std::move(history[frame]));
      see_shown(frame, shown);
    }
  }
}

History Stages::settled_history(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const {
  if (shot_.profile.upscaler) return settle_upscaler(cycle, light, pixels, nullptr, nullptr);
  return std::move(settle(lit_cycle(cycle, light, pixels), pixels).back());
}

Image Stages::advance(const GBuffer& gbuffer, const Light& light, size_t frame, const Rect& pixels,
                      const Camera& earlier, History& history) const {
  Image image = lit(this->light(gbuffer, light), frame, rendered(pixels));
  if (Fsr2* upscaler = std::get_if<Fsr2>(&history)) {
    upscaler->move(pixels.grown(Upscaler::kMarginPixels),
                   [&](int axis, double at) { return camera_.reproject(axis, at, earlier); });
    upscaler->accumulate(upscaler_frame(image, frame, pixels));
    return upscaled(*upscaler, pixels);
  }
  if (const std::optional<Temporal>& filter = shot_.profile.temporal) {
    advance_frame(*filter, shot_.profile.nits,
                  reproject(std::get<Image>(history), earlier, camera_, image.rect().grown(-Temporal::kReach)), image);
    history = image.cropped(image.rect());
  }
  return after_filter(std::move(image));
}

Rect Stages::shown_earlier(const Camera& earlier, const Rect& pixels) const {
  if (!shot_.profile.temporal && !shot_.profile.upscaler) return {};
  const int sharpening = shot_.profile.reach(When::kAfterFilter);
  return history_needed(earlier, camera_, pixels.grown(sharpening)).grown(-sharpening);
}

Image Stages::after_filter(Image image) const { return apply(When::kAfterFilter, nullptr, std::move(image)); }

Image Stages::apply(When when, const LightPass* pass, Image image) const {
  for (const auto& [stage, settings] : shot_.profile.image_stages) {
    if (stage->when == when) image = stage->apply({settings, pass, shot_.profile.nits}, std::move(image));
  }
  return image;
}

}  // namespace glint
