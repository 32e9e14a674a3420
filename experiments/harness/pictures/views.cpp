#include "experiments/harness/pictures/views.h"

#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/history.h"
#include "sim/pipeline/sparkles.h"
#include "sim/texture/plane_map.h"

namespace glintsim {
namespace {

using Cycle = std::span<const GBuffer>;

Image from_planes(const std::array<const Plane*, 3>& planes, const Rect& rect, float scale = 1) {
  Image image(rect, 3);
  for (int c = 0; c < 3; ++c)
    image.channels[c] = map_planes(
        rect, [&](float value) { return value * scale + (1 - scale); }, *planes[c]);
  return image;
}

template <int kFirst, int kStep>
Image surface(const Shot& /*shot*/, Cycle cycle, const Light& /*light*/, const Rect& rect) {
  const Plane* first = &cycle.back().planes[kFirst];
  return from_planes({first, first + kStep, first + ptrdiff_t{2} * kStep}, rect, kFirst == kSurfaceX ? 0.5F : 1);
}

template <LightPart kPart>
Image lit(const Shot& shot, Cycle cycle, const Light& light, const Rect& rect) {
  Image image = light_frame(shot, cycle.back(), light, rect, kPart).image;
  if (kPart == LightPart::kAll) add_accent(shot, shot.camera(), shot.jitter().back(), image);
  return image;
}

Image shown(const Shot& shot, Cycle cycle, const Light& light, const Rect& rect) {
  std::vector<LitFrame> frames = light_cycle(shot, cycle, light, rect);
  for (size_t f = 0; f < frames.size(); ++f) add_accent(shot, shot.camera(), shot.jitter()[f], frames[f].image);
  show_cycle(shot, cycle, light, frames);
  return as_rgb(frames.back().image, rect);
}

Image sparkle_mask(const Shot& shot, Cycle cycle, const Light& light, const Rect& rect) {
  const MeasuredPixels measured(shot.camera(), rect);
  Plane mask(rect, 0);
  find_sparkles(shot, cycle, rect, {&light, 1}, [&](const std::vector<Sparkle>& found) {
    for (const auto& [at, index, frames] : found) {
      if ((frames & Sparkle::after_bit(cycle.size() - 1)) != 0 && measured.holds(at.x, at.y)) mask(at.x, at.y) = 1;
    }
  });
  return from_planes({&mask, &mask, &mask}, rect);
}

}  // namespace

std::span<const View> views() {
  static constexpr std::array kTable = {
      View{"after", true, shown},
      View{"before", true, lit<LightPart::kAll>},
      View{"diffuse", true, lit<LightPart::kDiffuse>},
      View{"specular", true, lit<LightPart::kSpecular>},
      View{"sparkle", false, sparkle_mask},
      View{"normal", false, surface<kSurfaceX, 1>},
      View{"albedo", false, surface<kAlbedo, 1>},
      View{"roughness", false, surface<kSurfaceRoughness, 0>},
      View{"metalness", false, surface<kSurfaceMetalness, 0>},
  };
  return kTable;
}

Image as_rgb(const Image& image, const Rect& rect) {
  const ptrdiff_t step = image.channel_count() == 3 ? 1 : 0;
  const Plane* first = image.channels.data();
  return from_planes({first, first + step, first + 2 * step}, rect);
}

}  // namespace glintsim
