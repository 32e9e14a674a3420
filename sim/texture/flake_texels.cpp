#include "sim/texture/flake_texels.h"

#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glintsim {
namespace {

constexpr float kLeastLean = 0.02F;  // about a degree: more than 8 bits make of a flat normal

}  // namespace

bool FlakeTexels::share_normal(Point a, Point b) const {
  constexpr float kTolerance = 0.03F;
  if ((*mask)(a.x, a.y) < (*mask)(b.x, b.y)) std::swap(a, b);
  const auto apart = [&](float scale) {
    return std::hypot(scale * (*normal_x)(a.x, a.y) - (*normal_x)(b.x, b.y),
                      scale * (*normal_y)(a.x, a.y) - (*normal_y)(b.x, b.y));
  };
  return apart(1) < kTolerance || apart((*mask)(b.x, b.y) / (*mask)(a.x, a.y)) < kTolerance;
}

FlakeTexels::FlakeTexels(const Material& material, int level, const Rect& rect) {
  const Size size = material.size.at_level(level);
  normal_x = plane_of(material.maps[kNormalX], size, rect);
  normal_y = plane_of(material.maps[kNormalY], size, rect);
  if (material.decal.uses_mask && !material.maps[kMask].is_constant()) {
    mask = plane_of(material.maps[kMask], size, rect);
  } else {
    const auto tilts = [](float x, float y) { return x * x + y * y > kLeastLean * kLeastLean ? 1.F : 0.F; };
    mask = share(map_planes(rect, tilts, *normal_x, *normal_y));
  }
  points = points_at_least(*mask, rect, 0.5F);
}

}  // namespace glintsim
