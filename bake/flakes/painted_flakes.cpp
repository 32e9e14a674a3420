#include "bake/flakes/painted_flakes.h"

#include <deque>

#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {

double painted_from_mm(const Catalogue& catalogue, double least_width_mm) {
  if (!catalogue.painted) return 1e300;
  // While the usual flake needs no enlarging, none that does not is redrawn. After that, only those are kept whose
  // shape still shows, or that are too wide to be drawn.
  const bool usual_is_wide = catalogue.painted->median_width_mm >= least_width_mm;
  return std::min(FlakeRecipe().cap_mm, usual_is_wide ? least_width_mm : 2 * least_width_mm);
}

Stencil stencil_of(const Catalogue& catalogue, Buffer<Stamp> stamps, double kept_from_mm, int level) {
  const Vec2 texel_mm = catalogue.texel_mm(level);
  const Rect whole = Rect::of(catalogue.size.at_level(level));
  if (!catalogue.painted) return {stamps, texel_mm, whole.size()};
  std::erase_if(stamps, [&](const Stamp& stamp) { return stamp.flake->width_mm >= kept_from_mm; });
  const Vec2 extent_mm = catalogue.window.texel_mm({1, 1});
  std::deque<Flake> copies;
  Buffer<Stamp> wrapped;
  for (const Stamp& stamp : stamps) {
    const Rect tiles = whole.holds(reach_of(stamp, texel_mm)) ? Rect{0, 0, 1, 1} : Rect{-1, -1, 2, 2};
    for (int tile = 0; tile < static_cast<int>(tiles.area()); ++tile) {
      const Point shift = {tiles.x0 + tile % tiles.width(), tiles.y0 + tile / tiles.width()};
      wrapped.push_back(stamp);
      if (shift.x == 0 && shift.y == 0) continue;
      Flake& copy = copies.emplace_back(*stamp.flake);
      copy.centre = {copy.centre[0] + shift.x * extent_mm[0], copy.centre[1] + shift.y * extent_mm[1]};
      wrapped.back().flake = &copy;
    }
  }
  return {wrapped, texel_mm, whole.size()};
}

std::shared_ptr<const Layer> kept_flakes(const Catalogue& catalogue, double from_mm, int level) {
  if (!catalogue.painted || catalogue.painted->widest_mm < from_mm) return nullptr;
  const PaintedFlakes& painted = *catalogue.painted;
  const Size size = catalogue.size;
  const Rect whole = Rect::of(size);
  const auto kept = [least = static_cast<float>(from_mm)](float width_mm) { return width_mm >= least ? 1.F : 0.F; };
  const auto averaged = [&](const auto& function, const auto&... planes) {
    return resize_by_area(map_planes(whole, function, *painted.widths_mm, *painted.top[kMask], planes...), size,
                          size.at_level(level), Rect::of(size.at_level(level)));
  };
  const auto layer = std::make_shared<Layer>();
  (*layer)[kMask] = averaged([&](float width_mm, float own) { return kept(width_mm) * saturate(own); });
  for (const Channel axis : {kNormalX, kNormalY}) {
    (*layer)[axis] =
        averaged([&](float width_mm, float own, float normal) { return kept(width_mm) * saturate(own) * normal; },
                 *painted.top[axis]);
  }
  const auto without_ground = [&](float width_mm, float own, float value, float ground) {
    return kept(width_mm) * (value - (1 - saturate(own)) * ground);
  };
  for (int c = kRoughness; c <= kBlue; ++c)
    (*layer)[c] = averaged(without_ground, *painted.top[c], *plane_of(catalogue.ground[c], size, whole));
  return layer;
}

void lay_kept_flakes(const Layer& kept, int first_row, int last_row, Layer& layer) {
  const Rect rect = layer[kMask].rect();
  for (int y = first_row; y < last_row; ++y) {
    const float* over = kept[kMask].at(rect.x0, y);
    const float* under = layer[kMask].row(y);
    for (int c = 0; c < kAlpha; ++c) {  // the normals first, as they read the mask
      if (layer[c].rect().empty()) continue;
      const float* own = kept[c].at(rect.x0, y);
      float* out = layer[c].row(y);
      for (int i = 0; c < kMask && i < rect.width(); ++i)
        out[i] = over[i] > under[i] * (1 - over[i]) ? own[i] / over[i] : out[i];
      for (int i = 0; c >= kMask && i < rect.width(); ++i) out[i] = own[i] + out[i] * (1 - over[i]);
    }
  }
}

}  // namespace glint
