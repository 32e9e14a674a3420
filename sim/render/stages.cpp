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
      jitter_(jitter_cycle(camera.level() ? 1 : shot_.profile.jitter_frames)) {
  // FSR 2 moves the scene by its jitter, and so the samples against it.
  for (Vec2& shift : jitter_) shift = shot_.profile.upscaler ? Vec2{-shift[0], -shift[1]} : shift;
}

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

Vec2 Stages::shading_jitter(size_t frame) const {
  return shot_.profile.coarse_shading ? Vec2{jitter_[frame][0] / 2, jitter_[frame][1] / 2} : jitter_[frame];
}

void Stages::add_needs(const Rect& pixels, TexelNeeds& needs) const {
  for (size_t frame = 0; frame < frame_count(); ++frame)
    sampler(shaded(pixels), frame).add_needs(shot_.material.window, needs);
}

GBuffer Stages::surface(const Rect& pixels, size_t frame) const {
  const Profile& profile = shot_.profile;
  GBuffer gbuffer = render_gbuffer(shot_.material, profile.filtering, profile.blending, shading_camera_, shaded(pixels),
                                   shading_jitter(frame));
  return profile.coarse_shading ? gbuffer.doubled(rendered(pixels).grown(apron())) : std::move(gbuffer);
}

std::vector<GBuffer> Stages::surface_cycle(const Rect& pixels) const {
  std::vector<GBuffer> cycle(frame_count());
  parallel_for(cycle.size(), [&](size_t frame) { cycle[frame] = surface(pixels, frame); });
  return cycle;
}

LightPass Stages::light(const GBuffer& gbuffer, const Light& light, const Rect& pixels) const {
  const Profile& profile = shot_.profile;
  return {profile.lighting, profile.scatter,
          gbuffer,          light,
          shot_.scene.view, pixels.grown(profile.filter_reach() + profile.reach(When::kBeforeFilter))};
}

Image Stages::lit(const LightPass& pass, size_t frame, const Rect& pixels) const {
  const Profile& profile = shot_.profile;
  const Rect rect = pixels.grown(profile.filter_reach());
  Image image = glow_ == Glow::kAccent
                    ? Image::black(rect)
                    : apply(When::kBeforeFilter, pass, pass.shade(rect.grown(profile.reach(When::kBeforeFilter))));
  if (glow_ != Glow::kLights) add_accent(shot_.material, profile.filtering, render_camera_, jitter_[frame], image);
  return image;
}

std::vector<LightPass> Stages::light_cycle(std::span<const GBuffer> cycle, const Light& light,
                                           const Rect& pixels) const {
  std::vector<LightPass> passes;
  passes.reserve(cycle.size());
  for (const GBuffer& gbuffer : cycle) passes.push_back(this->light(gbuffer, light, rendered(pixels)));
  return passes;
}

std::vector<Image> Stages::settle(std::span<const LightPass> passes, const Rect& pixels,
                                  const LitVisitor& see_lit) const {
  std::vector<Image> frames;
  for (size_t frame = 0; frame < passes.size(); ++frame) {
    frames.push_back(lit(passes[frame], frame, pixels));
    if (see_lit) see_lit(frames.back(), pixels);
  }
  return shot_.profile.temporal ? settle_cycle(*shot_.profile.temporal, shot_.profile.nits, frames) : std::move(frames);
}

Fsr2Frame Stages::upscaler_frame(const Image& lit, size_t frame, const Rect& pixels) const {
  return {shot_.profile.upscaler.value(),
          lit,
          pixels.grown(Upscaler::kMarginPixels),
          {-jitter_[frame][0], -jitter_[frame][1]}};
}

Image Stages::upscaled(const Fsr2& upscaler, const LightPass& pass, const Rect& pixels) const {
  return apply(When::kAfterFilter, pass, upscaler.shown(pixels.grown(shot_.profile.reach(When::kAfterFilter))));
}

// It settles, and then runs for one more cycle, which is shown.
Fsr2 Stages::settle_upscaler(std::span<const LightPass> passes, const Rect& pixels, const LitVisitor& see_lit,
                             const ShownVisitor& see_shown) const {
  std::vector<Fsr2Frame> cycle;
  for (size_t frame = 0; frame < passes.size(); ++frame) {
    Image image = lit(passes[frame], frame, rendered(pixels));
    cycle.push_back(upscaler_frame(image, frame, pixels));
    if (see_lit) see_lit(displayed(std::move(image), pixels), pixels);
  }
  Fsr2 upscaler(shot_.profile.upscaler.value(), pixels.grown(Upscaler::kMarginPixels));
  const int phases = static_cast<int>(cycle.size());
  for (int frame = -Upscaler::kSettlingFrames; frame < phases; ++frame) {
    stop_if_cancelled();
    upscaler.accumulate(cycle[wrap(frame, phases)]);
    if (frame < 0 || !see_shown) continue;
    Image shown = upscaled(upscaler, passes[frame], pixels);
    see_shown(frame, shown);
  }
  return upscaler;
}

void Stages::run_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels,
                       const LitVisitor& see_lit, const ShownVisitor& see_shown) const {
  const std::vector<LightPass> passes = light_cycle(cycle, light, pixels);
  if (shot_.profile.upscaler) {
    settle_upscaler(passes, pixels, see_lit, see_shown);
    return;
  }
  // A band's images stay in the cache from one stage to the next.
  constexpr int kBandPixels = 10000;
  const int band_rows = std::max(24, kBandPixels / pixels.width() / static_cast<int>(cycle.size()));
  for (int y = pixels.y0; y < pixels.y1; y += band_rows) {
    stop_if_cancelled();
    std::vector<Image> frames = settle(passes, pixels.rows(y, std::min(pixels.y1, y + band_rows)), see_lit);
    for (size_t frame = 0; frame < frames.size(); ++frame) {
      Image shown = apply(When::kAfterFilter, passes[frame], std::move(frames[frame]));
      see_shown(frame, shown);
    }
  }
}

History Stages::settled_history(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels) const {
  const std::vector<LightPass> passes = light_cycle(cycle, light, pixels);
  if (shot_.profile.upscaler) return settle_upscaler(passes, pixels, nullptr, nullptr);
  return std::move(settle(passes, pixels, nullptr).back());
}

Image Stages::advance(const GBuffer& gbuffer, const Light& light, size_t frame, const Rect& pixels,
                      const Camera& earlier, History& history) const {
  const LightPass pass = this->light(gbuffer, light, rendered(pixels));
  Image image = lit(pass, frame, rendered(pixels));
  if (Fsr2* upscaler = std::get_if<Fsr2>(&history)) {
    upscaler->move(pixels.grown(Upscaler::kMarginPixels),
                   [&](int axis, double at) { return camera_.reproject(axis, at, earlier); });
    upscaler->accumulate(upscaler_frame(image, frame, pixels));
    return upscaled(*upscaler, pass, pixels);
  }
  if (const std::optional<Temporal>& filter = shot_.profile.temporal) {
    advance_frame(*filter, shot_.profile.nits,
                  reproject(std::get<Image>(history), earlier, camera_, image.rect().grown(-Temporal::kReach)), image);
    history = image.cropped(image.rect());
  }
  return apply(When::kAfterFilter, pass, std::move(image));
}

Rect Stages::shown_earlier(const Camera& earlier, const Rect& pixels) const {
  if (!shot_.profile.temporal && !shot_.profile.upscaler) return {};
  const int sharpening = shot_.profile.reach(When::kAfterFilter);
  return history_needed(earlier, camera_, pixels.grown(sharpening)).grown(-sharpening);
}

Image Stages::apply(When when, const LightPass& pass, Image image) const {
  for (const auto& [stage, settings] : shot_.profile.image_stages) {
    if (stage->when == when) image = stage->apply({settings, pass, shot_.profile.nits}, std::move(image));
  }
  return image;
}

}  // namespace glint
