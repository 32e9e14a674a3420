#include "bake/flakes/painted_flakes.h"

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

Layer draw_stamps(const Catalogue& catalogue, Buffer<Stamp> stamps, int level, const Rect& rect) {
  const Vec2 texel_mm = catalogue.texel_mm(level);
  if (!catalogue.painted) return rasterise(stamps, texel_mm, rect);
  const Rect whole = Rect::of(catalogue.size.at_level(level));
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
  return rasterise(wrapped, texel_mm, rect);
}

void lay_painted_flakes(const Catalogue& catalogue, double from_mm, int level, Layer& layer) {
  if (!catalogue.painted || catalogue.painted->widest_mm < from_mm) return;
  const PaintedFlakes& painted = *catalogue.painted;
  const Size size = catalogue.size;
  const Rect whole = Rect::of(size);
  const Rect rect = layer[kMask].rect();
  const Plane& mask = *painted.top[kMask];
  const auto kept = [least = static_cast<float>(from_mm)](float width_mm) { return width_mm >= least ? 1.F : 0.F; };
  const auto averaged = [&](const auto& function, const auto&... planes) {
    return resize_by_area(map_planes(whole, function, *painted.widths_mm, planes...), size, size.at_level(level), rect);
  };
  const Plane cover = averaged([&](float width_mm, float own) { return kept(width_mm) * saturate(own); }, mask);
  for (const Channel axis : {kNormalX, kNormalY}) {
    const Plane sum =
        averaged([&](float width_mm, float own, float normal) { return kept(width_mm) * saturate(own) * normal; }, mask,
                 *painted.top[axis]);
    const auto on_top = [](float weighted, float over, float normal, float under) {
      return over > under * (1 - over) ? weighted / over : normal;
    };
    layer[axis] = map_planes(rect, on_top, sum, cover, layer[axis], layer[kMask]);
  }
  const auto over = [](float own, float part, float under) { return own + under * (1 - part); };
  for (int c = kRoughness; c <= kBlue; ++c) {
    const auto without_ground = [&](float width_mm, float own, float value, float ground) {
      return kept(width_mm) * (value - (1 - saturate(own)) * ground);
    };
    layer[c] = map_planes(rect, over,
                          averaged(without_ground, mask, *painted.top[c], *plane_of(catalogue.ground[c], size, whole)),
                          cover, layer[c]);
  }
  layer[kMask] = map_planes(rect, over, cover, cover, layer[kMask]);
}

}  // namespace glint
