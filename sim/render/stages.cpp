#include "sim/render/stages.h"

#include "sim/core/call.h"
#include "sim/core/parallel.h"
#include "sim/shading/gbuffer.h"
#include "sim/temporal/history.h"

namespace glint {

using When = ImageStage::When;

Stages::Stages(Shot shot, const Camera& camera, Glow glow)
    : shot_(std::move(shot)),
      camera_(camera),
      glow_(glow),
      jitter_(jitter_cycle(camera.level() ? 1 : shot_.profile.jitter_frames)) {}

int Stages::apron() const { return shot_.profile.apron(camera_.mm_per_pixel()) + shot_.method.extra_apron; }

void Stages::add_needs(const Rect& pixels, TexelNeeds& needs) const {
  for (const Vec2& shift : jitter_) {
    Sampler(camera_, shot_.profile.filtering, pixels.grown(apron()), shift).add_needs(shot_.material.window, needs);
  }
}

GBuffer Stages::surface(const Rect& pixels, size_t frame) const {
  const Profile& profile = shot_.profile;
  return render_gbuffer(shot_.material, profile.filtering, profile.blending, camera_, pixels.grown(apron()),
                        jitter_[frame]);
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
  if (glow_ != Glow::kLights) add_accent(shot_.material, profile.filtering, camera_, jitter_[frame], image);
  return image;
}

std::vector<LightPass> Stages::light_cycle(std::span<const GBuffer> cycle, const Light& light,
                                           const Rect& pixels) const {
  std::vector<LightPass> passes;
  passes.reserve(cycle.size());
  for (const GBuffer& gbuffer : cycle) passes.push_back(this->light(gbuffer, light, pixels));
  return passes;
}

std::vector<Image> Stages::settle(std::span<const LightPass> passes, const Rect& pixels,
                                  const LitVisitor& see_lit) const {
  std::vector<Image> frames;
  for (size_t frame = 0; frame < passes.size(); ++frame) {
    frames.push_back(lit(passes[frame], frame, pixels));
    if (see_lit) see_lit(frames.back(), pixels);
  }
  if (shot_.profile.temporal) settle_cycle(*shot_.profile.temporal, shot_.profile.nits, frames);
  return frames;
}

void Stages::run_cycle(std::span<const GBuffer> cycle, const Light& light, const Rect& pixels,
                       const LitVisitor& see_lit, const ShownVisitor& see_shown) const {
  const std::vector<LightPass> passes = light_cycle(cycle, light, pixels);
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
  return std::move(settle(light_cycle(cycle, light, pixels), pixels, nullptr).back());
}

Image Stages::advance(const GBuffer& gbuffer, const Light& light, size_t frame, const Rect& pixels,
                      const Camera& earlier, History& history) const {
  const LightPass pass = this->light(gbuffer, light, pixels);
  Image image = lit(pass, frame, pixels);
  if (const std::optional<Temporal>& filter = shot_.profile.temporal) {
    advance_frame(*filter, shot_.profile.nits,
                  reproject(history, earlier, camera_, image.rect().grown(-Temporal::kReach)), image);
    history = image.cropped(image.rect());
  }
  return apply(When::kAfterFilter, pass, std::move(image));
}

Rect Stages::shown_earlier(const Camera& earlier, const Rect& pixels) const {
  if (!shot_.profile.temporal) return {};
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
