#include "sim/shading/light_pass.h"

#include "sim/shading/scatter_rows.h"

namespace glint {

LightPass::LightPass(const Lighting& lighting, const std::optional<Scatter>& scatter, const GBuffer& gbuffer,
                     const Light& light, const Direction& view)
    : lights_(view), lighting_(lighting), gbuffer_(gbuffer), light_(light) {
  lights_.fill(incidence(light.from, view));
  if (!light.uniform && (!light.is_plain() || gbuffer.mesh)) lamps_.emplace(light, view, gbuffer);
  if (scatter) kernel_.emplace(*scatter, gbuffer.mm_per_pixel);
}

void LightPass::gather(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count,
                       const RgbOut* specular, const RgbOut* diffuse) const {
  if (lamps_) {
    RgbBatch unwanted;
    return lamps_->gather(lighting, surface, first, count, specular != nullptr ? *specular : unwanted.out(),
                          diffuse != nullptr ? *diffuse : unwanted.out());
  }
  Angles angles;
  find_angles(surface, lights_, count, angles);
  if (gbuffer_.slack_radians) turn_towards_mirror(gbuffer_.slack_radians->at(first.x, first.y), count, angles);
  if (specular != nullptr) find_specular(lighting, surface, angles, count, *specular);
  if (diffuse != nullptr) lighting.diffuse->find(angles, count, (*diffuse)[0]);
}

void LightPass::shade_unscattered(LightPart part, Image& image) const {
  RgbBatch shine{};
  RgbBatch light{};
  const RgbOut specular = shine.out();
  const RgbOut diffuse = light.out();
  for_each_run(image.rect(), [&](int x, int y, int count) {
    const SurfaceSpan surface = gbuffer_.at(x, y);
    gather(lighting_, surface, {x, y}, count, part != LightPart::kDiffuse ? &specular : nullptr,
           part != LightPart::kSpecular ? &diffuse : nullptr);
    add_diffuse(lighting_, surface, shine.in(), lamps_ ? light.in() : grey(light[0]), count, image.out(x, y));
  });
}

// Each row is lit once. Its specular light waits in the image until the rows below have been lit, and have scattered.
void LightPass::shade_scattered(const ScatterKernel& kernel, LightPart part, Image& image) const {
  const Rect rect = image.rect();
  ScatterRows scatter(kernel, gbuffer_.planes[kSurfaceMetalness], rect, !lamps_);
  const auto light_runs = [&](const Rect& row, bool shines) {
    for_each_run(row, [&](int x, int y, int count) {
      for (int c = 0; gbuffer_.is_one_of_many && c < (shines ? kSurfaceChannelCount : kAlbedo); ++c)
        gbuffer_.planes[c].prefetch(x, y + 1, count);
      const RgbOut specular = shines ? image.out(x, y) : RgbOut{};
      const RgbOut diffuse = scatter.row_from(x);
      gather(lighting_, gbuffer_.at(x, y), {x, y}, count, shines ? &specular : nullptr, &diffuse);
    });
  };
  const RgbBatch none{};
  const Rect wide = scatter.wide();
  int next = wide.y0;
  for (const Rect& band : split_evenly(rect, {rect.width(), ScatterRows::kBandRows})) {
    for (; next < band.y1 + kernel.reach(); ++next) {
      const bool shines = part == LightPart::kAll && next >= rect.y0 && next < rect.y1;
      // From left to right, as each run may write past its end.
      light_runs({wide.x0, next, shines ? rect.x0 : wide.x1, next + 1}, false);
      if (shines) light_runs(rect.rows(next, next + 1), true);
      if (shines) light_runs({rect.x1, next, wide.x1, next + 1}, false);
      scatter.add_row(next);
    }
    const Image& scattered = scatter.finish(band);
    for_each_run(band, [&](int x, int y, int count) {
      add_diffuse(lighting_, gbuffer_.at(x, y), part == LightPart::kAll ? image.in(x, y) : none.in(),
                  scattered.in(x, y - band.y0), count, image.out(x, y));
    });
  }
}

Image LightPass::shade(const Rect& rect, LightPart part) const {
  Image image(rect, 3);
  if (light_.uniform) {
    for_each_run(rect, [&](int x, int y, int count) { light_uniformly(gbuffer_.at(x, y), count, image.out(x, y)); });
  } else if (kernel_ && part != LightPart::kSpecular) {
    shade_scattered(*kernel_, part, image);
  } else {
    shade_unscattered(part, image);
  }
  return image;
}

void LightPass::reflect(const Lighting& lighting, const SurfaceSpan& surface, Point first, int count,
                        const RgbOut& specular) const {
  light_.uniform ? light_uniformly(surface, count, specular)
                 : gather(lighting, surface, first, count, &specular, nullptr);
}

}  // namespace glint
