#include "sim/pipeline/lit_frame.h"

namespace glintsim {
namespace {

// A tile's rows are too short for the processor to see the next coming.
void prefetch_next_row(std::span<const Plane> planes, int x, int y, int count) {
  for (const Plane& plane : planes) {
    for (int i = 0; y + 1 < plane.rect().y1 && i < count; i += kMostLanes) __builtin_prefetch(plane.at(x + i, y + 1));
  }
}

// The first pass of scattering, for the rows that the second will read.
Image scatter_across(const Lighting& lighting, const ScatterKernel& kernel, const GBuffer& gbuffer,
                     const LightBatch& lights, const Rect& rect) {
  const Rect wide = rect.grown(kernel.reach());
  Image blurred(rect.rows(wide.y0, wide.y1), 3);
  Plane diffuse(wide.rows(0, 1), 0);
  std::vector<const float*> taps;
  for (const int offset : kernel.offsets()) taps.push_back(diffuse.at(rect.x0 + offset, 0));
  Angles angles;
  for (int row = wide.y0; row < wide.y1; ++row) {
    for_each_run(wide.rows(row, row + 1), [&](int x, int y, int count) {
      const SurfaceSpan surface = gbuffer.at(x, y);
      prefetch_next_row(std::span(gbuffer.planes).first(kAlbedo), x, y, count);
      find_angles(surface, lights, count, angles);
      lighting.diffuse->find(angles, count, diffuse.at(x, 0));
      kernel.withhold(surface[kSurfaceMetalness], count, diffuse.at(x, 0));
    });
    kernel.across(taps, gbuffer.planes[kSurfaceMetalness].at(rect.x0, row), rect.width(), blurred.out(rect.x0, row));
  }
  return blurred;
}

Image light_by_environment(const GBuffer& gbuffer, const Rect& rect) {
  Image image(rect, 3);
  for_each_run(rect, [&](int x, int y, int count) { light_uniformly(gbuffer.at(x, y), count, image.out(x, y)); });
  return image;
}

}  // namespace

LightPass::LightPass(const Shot& shot, const GBuffer& gbuffer, const Light& light, const Rect& rect)
    : lights_(shot.scene.view), shot_(shot), gbuffer_(gbuffer), light_(light) {
  lights_.fill(incidence(light.from, shot.scene.view));
  if (!shot.profile.scatter || light.uniform) return;
  across_ = scatter_across(shot.profile.lighting, kernel_.emplace(*shot.profile.scatter, gbuffer.mm_per_pixel), gbuffer,
                           lights_, rect.grown(shot.profile.reach(ImageStage::When::kBeforeFilter)));
}

Image LightPass::light_directly(const Rect& rect, LightPart part) const {
  const Lighting& lighting = shot_.profile.lighting;
  Image image(rect, 3);
  Angles angles;
  RgbBatch specular{};
  RgbBatch diffuse{};
  const RgbIn diffuse_light = kernel_ ? diffuse.in() : RgbIn{diffuse[0].data(), diffuse[0].data(), diffuse[0].data()};
  std::array<RgbIn, ScatterKernel::kMostTaps> taps{};
  for_each_run(rect, [&](int x, int y, int count) {
    const SurfaceSpan surface = gbuffer_.at(x, y);
    prefetch_next_row(gbuffer_.planes, x, y, count);
    find_angles(surface, lights_, count, angles);
    if (part != LightPart::kDiffuse) find_specular(lighting, surface, angles, count, specular.out());
    if (part != LightPart::kSpecular && kernel_) {
      std::ranges::transform(kernel_->offsets(), taps.begin(), [&](int offset) { return across_->in(x, y + offset); });
      kernel_->down(taps, surface[kSurfaceMetalness], count, diffuse.out());
    } else if (part != LightPart::kSpecular) {
      lighting.diffuse->find(angles, count, diffuse[0].data());
    }
    add_diffuse(lighting, surface, specular.in(), diffuse_light, count, image.out(x, y));
  });
  return image;
}

LitFrame LightPass::frame(const Rect& rect, LightPart part) const {
  const bool whole = part == LightPart::kAll;
  const Rect wide = rect.grown(whole ? shot_.profile.reach(ImageStage::When::kBeforeFilter) : 0);
  LitFrame frame{light_.uniform ? light_by_environment(gbuffer_, wide) : light_directly(wide, part)};
  if (whole) apply_stages(shot_, ImageStage::When::kBeforeFilter, gbuffer_, light_, frame);
  return frame;
}

LitFrame light_frame(const Shot& shot, const GBuffer& gbuffer, const Light& light, const Rect& rect, LightPart part) {
  return LightPass(shot, gbuffer, light, rect).frame(rect, part);
}

Plane mean_lit_luminance(const Shot& shot, std::span<const GBuffer> cycle, const Light& light, const Rect& rect) {
  std::vector<Plane> frames;
  for (const GBuffer& gbuffer : cycle) {
    Image image = light_frame(shot, gbuffer, light, rect).image;
    image.keep_luminance();
    frames.push_back(std::move(image.channels[0]));
  }
  return mean_of(std::move(frames));
}

void apply_stages(const Shot& shot, ImageStage::When when, const GBuffer& gbuffer, const Light& light,
                  LitFrame& frame) {
  const Profile& profile = shot.profile;
  for (const auto& [stage, settings] : profile.image_stages) {
    if (stage->when != when) continue;
    frame.image = stage->apply({settings, gbuffer, profile.lighting, light, shot.scene.view, profile.nits, frame.glare},
                               std::move(frame.image));
  }
}

Plane mean_of(std::vector<Plane> planes) {
  if (planes.size() == 1) return std::move(planes[0]);
  Plane mean(planes[0].rect(), 0);
  const Rect rect = mean.rect();
  const float weight = 1 / static_cast<float>(planes.size());
  for (int y = rect.y0; y < rect.y1; ++y) {
    float* __restrict out = mean.row(y);
    for (const Plane& plane : planes) {
      const float* in = plane.row(y);
      for (int i = 0; i < rect.width(); ++i) out[i] += weight * in[i];
    }
  }
  return mean;
}

}  // namespace glintsim
