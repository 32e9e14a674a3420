#include "sim/shading/light_pass.h"

namespace glint {
namespace {

// A tile's rows are too short for the processor to see the next coming.
void prefetch_next_row(std::span<const Plane> planes, int x, int y, int count) {
  for (const Plane& plane : planes) {
    for (int i = 0; y + 1 < plane.rect().y1 && i < count; i += kMostLanes) __builtin_prefetch(plane.at(x + i, y + 1));
  }
}

}  // namespace

LightPass::LightPass(const Lighting& lighting, const std::optional<Scatter>& scatter, const GBuffer& gbuffer,
                     const Light& light, const Direction& view, const Rect& rect)
    : lights_(view), lighting_(lighting), gbuffer_(gbuffer), light_(light) {
  lights_.fill(incidence(light.from, view));
  if (!light.uniform && (!light.is_plain() || gbuffer.mesh)) {
    lamps_.emplace(light, view, gbuffer);
    if (scatter) kernel_.emplace(*scatter, gbuffer.mm_per_pixel);
    gather_lamps(rect);
    return;
  }
  if (!scatter || light.uniform) return;
  if (scatter->from_smooth_surface) {
    const Batch zero{};
    Batch one{};
    Batch half{};
    Angles angles;
    std::tie(one[0], half[0]) = std::pair(1, 0.5F);
    find_angles({zero.data(), zero.data(), one.data(), half.data()}, lights_, 1, angles);
    lighting.diffuse->find(angles, 1, half.data());
    const float own_share = scatter->own_share;
    local_scatter_ = {own_share, (1 - own_share) * half[0]};
    return;
  }
  kernel_.emplace(*scatter, gbuffer.mm_per_pixel);
  across_ = scatter_across(rect);
}

void LightPass::find_run_angles(const SurfaceSpan& surface, Point first, int count, Angles& angles) const {
  find_angles(surface, lights_, count, angles);
  if (gbuffer_.slack_radians) turn_towards_mirror(gbuffer_.slack_radians->at(first.x, first.y), count, angles);
}

void LightPass::gather_lamps(const Rect& rect) {
  const Rect wide = rect.grown(kernel_ ? kernel_->reach() : 0);
  specular_ = Image(wide, 3);
  diffuse_ = Image(wide, 3);
  for_each_run(wide, [&](int x, int y, int count) {
    lamps_.value().gather(lighting_, gbuffer_.at(x, y), {x, y}, count, specular_.out(x, y), diffuse_.out(x, y));
    for (int c = 0; kernel_ && c < 3; ++c)
      kernel_->withhold(gbuffer_.planes[kSurfaceMetalness].at(x, y), count, diffuse_.channels[c].at(x, y));
  });
  if (!kernel_) return;
  // The first pass spreads one value over three channels. Here each channel has its own, so keeps one of the three.
  const ScatterKernel& kernel = *kernel_;
  across_ = Image(rect.rows(wide.y0, wide.y1), 3);
  std::vector<const float*> taps(kernel.offsets().size());
  RgbBatch unused;
  for_each_run(across_.rect(), [&](int x, int y, int count) {
    for (int c = 0; c < 3; ++c) {
      std::ranges::transform(kernel.offsets(), taps.begin(),
                             [&](int offset) { return diffuse_.channels[c].at(x + offset, y); });
      RgbOut out = unused.out();
      out[c] = across_.channels[c].at(x, y);
      kernel.across(taps, gbuffer_.planes[kSurfaceMetalness].at(x, y), count, out);
    }
  });
  diffuse_ = {};
}

// For the rows that the second pass will read.
Image LightPass::scatter_across(const Rect& rect) const {
  const ScatterKernel& kernel = kernel_.value();
  const Rect wide = rect.grown(kernel.reach());
  assert(gbuffer_.rect().holds(wide));
  Image blurred(rect.rows(wide.y0, wide.y1), 3);
  Plane diffuse(wide.rows(0, 1), 0);
  std::vector<const float*> taps;
  for (const int offset : kernel.offsets()) taps.push_back(diffuse.at(rect.x0 + offset, 0));
  Angles angles;
  for (int row = wide.y0; row < wide.y1; ++row) {
    for_each_run(wide.rows(row, row + 1), [&](int x, int y, int count) {
      const SurfaceSpan surface = gbuffer_.at(x, y);
      prefetch_next_row(std::span(gbuffer_.planes).first(kAlbedo), x, y, count);
      find_run_angles(surface, {x, y}, count, angles);
      lighting_.diffuse->find(angles, count, diffuse.at(x, 0));
      kernel.withhold(surface[kSurfaceMetalness], count, diffuse.at(x, 0));
    });
    kernel.across(taps, gbuffer_.planes[kSurfaceMetalness].at(rect.x0, row), rect.width(), blurred.out(rect.x0, row));
  }
  return blurred;
}

Image LightPass::shade(const Rect& rect, LightPart part) const {
  Image image(rect, 3);
  if (light_.uniform) {
    for_each_run(rect, [&](int x, int y, int count) { light_uniformly(gbuffer_.at(x, y), count, image.out(x, y)); });
    return image;
  }
  Angles angles;
  RgbBatch specular{};
  RgbBatch diffuse{};
  RgbIn specular_light = specular.in();
  RgbIn diffuse_light = kernel_ ? diffuse.in() : RgbIn{diffuse[0].data(), diffuse[0].data(), diffuse[0].data()};
  std::array<RgbIn, ScatterKernel::kMostTaps> taps{};
  for_each_run(rect, [&](int x, int y, int count) {
    const SurfaceSpan surface = gbuffer_.at(x, y);
    prefetch_next_row(gbuffer_.planes, x, y, count);
    if (!lamps_) find_run_angles(surface, {x, y}, count, angles);
    if (part != LightPart::kDiffuse && lamps_) {
      specular_light = specular_.in(x, y);
    } else if (part != LightPart::kDiffuse) {
      find_specular(lighting_, surface, angles, count, specular.out());
    }
    if (part != LightPart::kSpecular && kernel_) {
      std::ranges::transform(kernel_->offsets(), taps.begin(), [&](int offset) { return across_.in(x, y + offset); });
      kernel_->down(taps, surface[kSurfaceMetalness], count, diffuse.out());
    } else if (part != LightPart::kSpecular && lamps_) {
      diffuse_light = diffuse_.in(x, y);
    } else if (part != LightPart::kSpecular) {
      lighting_.diffuse->find(angles, count, diffuse[0].data());
      if (local_scatter_)
        own_or_else(diffuse[0].data(), surface[kSurfaceMetalness], local_scatter_->first, local_scatter_->second, count,
                    diffuse[0].data());
    }
    add_diffuse(lighting_, surface, specular_light, diffuse_light, count, image.out(x, y));
  });
  return image;
}

void LightPass::reflect(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count,
                        const RgbOut& specular) const {
  if (light_.uniform) return light_uniformly(surface, count, specular);
  if (lamps_) return lamps_->gather(lighting, surface, first, count, specular, RgbBatch().out());
  Angles angles;
  find_run_angles(surface, first, count, angles);
  find_specular(lighting, surface, angles, count, specular);
}

}  // namespace glint
