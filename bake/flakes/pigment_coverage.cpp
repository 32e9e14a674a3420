#include "bake/flakes/pigment_coverage.h"

#include <cmath>
#include <map>

#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

float feathered(float distance2_mm2, float per_feather_mm) {
  return std::max(0.F, 1 - std::sqrt(distance2_mm2) * per_feather_mm);
}

// From each texel centre of an axis to an interval, squared.
std::vector<float> gaps2(int first, int last, double texel_mm, double low, double high) {
  std::vector<float> gaps;
  for (int i = first; i < last; ++i) {
    const double at = (i + 0.5) * texel_mm;
    gaps.push_back(static_cast<float>(std::pow(std::max({0.0, low - at, at - high}), 2)));
  }
  return gaps;
}

void add_rectangle(const Box& mm, const Vec2& texel_mm, float per_feather_mm, const Rect& part, Plane& coverage) {
  // A texel that the region touches is measured, so all of it is covered: otherwise skin would show at the edge.
  const Rect touched = mm.cells(texel_mm);
  const std::vector<float> across = gaps2(part.x0, part.x1, texel_mm[0], mm.low[0], mm.high[0]);
  const std::vector<float> down = gaps2(part.y0, part.y1, texel_mm[1], mm.low[1], mm.high[1]);
  parallel_rows(part.y0, part.y1, band_rows(part), [&](int first, int last) {
    for (int y = first; y < last; ++y) {
      float* out = coverage.at(part.x0, y);
      const float gap2 = down[y - part.y0];
      for (size_t i = 0; i < across.size(); ++i) out[i] = std::max(out[i], feathered(across[i] + gap2, per_feather_mm));
    }
  });
  coverage.fill(touched & part, 1);
}

// The image's own values, and a feather around where they are ½ or more.
void add_image(const Shape& mm, const Vec2& texel_mm, double feather_mm, const Rect& reach, const Rect& part,
               Plane& coverage) {
  constexpr float kFar = 1e9F;
  const auto value_at = [&](int x, int y) {
    return saturate(mm.coverage({(x + 0.5) * texel_mm[0], (y + 0.5) * texel_mm[1]}));
  };
  const auto step_mm = static_cast<float>(texel_mm[0]);
  Plane across(reach);  // along its row, to the nearest texel inside
  parallel_rows(reach.y0, reach.y1, band_rows(reach), [&](int first, int last) {
    for (int y = first; y < last; ++y) {
      float gap = kFar;
      for (int x = reach.x0; x < reach.x1; ++x) across(x, y) = gap = value_at(x, y) >= 0.5F ? 0 : gap + step_mm;
      for (int x = reach.x1 - 1; x >= reach.x0; --x) across(x, y) = gap = std::min(across(x, y), gap + step_mm);
    }
  });
  const int rows = static_cast<int>(feather_mm / texel_mm[1]);
  parallel_rows(part.y0, part.y1, band_rows(part), [&](int first, int last) {
    std::vector<float> nearest2(part.width());
    for (int y = first; y < last; ++y) {
      std::ranges::fill(nearest2, kFar);
      for (int other = std::max(reach.y0, y - rows); other < std::min(reach.y1, y + rows + 1); ++other) {
        const auto down2 = static_cast<float>(std::pow((other - y) * texel_mm[1], 2));
        const float* gap = across.at(part.x0, other);
        for (size_t i = 0; i < nearest2.size(); ++i) nearest2[i] = std::min(nearest2[i], gap[i] * gap[i] + down2);
      }
      for (int x = part.x0; x < part.x1; ++x) {
        const float gap2 = nearest2[x - part.x0];
        const float feather = gap2 > 0 && feather_mm > 0 ? feathered(gap2, static_cast<float>(1 / feather_mm)) : 0;
        coverage(x, y) = std::max({coverage(x, y), value_at(x, y), feather});
      }
    }
  });
}

}  // namespace

Plane PigmentCoverage::top_level(const Rect& rect) const {
  Plane coverage(rect, 0);
  const Vec2 texel_mm = recipe_.window.texel_mm(recipe_.size);
  for (const RegionRecipe& region : recipe_.regions) {
    const Shape mm = {recipe_.window.to_mm(region.uv.box), region.uv.image};
    const Rect reach = mm.box.grown(recipe_.feather_mm).cells(texel_mm) & Rect::of(recipe_.size);
    const Rect part = reach & rect;
    if (part.empty()) continue;
    if (mm.image) {
      const int feather = static_cast<int>(recipe_.feather_mm / std::ranges::min(texel_mm)) + 1;
      add_image(mm, texel_mm, recipe_.feather_mm, reach & part.grown(feather), part, coverage);
    } else {
      add_rectangle(mm.box, texel_mm, static_cast<float>(1 / std::max(1e-9, recipe_.feather_mm)), part, coverage);
    }
  }
  return coverage;
}

PigmentCoverage::PigmentCoverage(Recipe recipe, const TexelNeeds& needs)
    : recipe_(std::move(recipe)), levels_(needs.deepest_level() + 1) {
  if (levels_.size() < 2) return;
  const TexelNeeds deep = needs.with_parents();
  const Size size = recipe_.size;
  Plane first(deep[1]);
  parallel_rows(deep[1].y0, deep[1].y1, std::max(16, band_rows(deep[0])), [&](int top, int bottom) {
    TexelNeeds band = TexelNeeds::exact(size);
    band.add(1, deep[1].rows(top, bottom));
    first.paste(resize_by_area(top_level(band.with_parents()[0]), size, size.at_level(1), band[1]), band[1]);
  });
  levels_[1] = share(std::move(first));
  for (int level = 2; level < std::ssize(levels_); ++level)
    levels_[level] =
        share(resize_by_area(*levels_[level - 1], size.at_level(level - 1), size.at_level(level), deep[level]));
}

void PigmentCoverage::apply(const TexelNeeds& needs, std::span<Maps> baked) const {
  const std::vector<Maps> bare(baked.begin(), baked.end());
  for (Maps& maps : baked)
    maps[kMask] = maps[kAlpha] = {.size = needs.size(), .levels = std::vector<PlanePtr>(maps[kNormalX].level_count())};
  for (int level = 0; level < needs.level_count(); ++level) {
    const Rect rect = needs[level];
    if (rect.empty()) continue;
    const PlanePtr coverage = level == 0 ? share(top_level(rect)) : levels_[level];
    const PlanePtr alpha = share(map_planes(rect, [](float value) { return std::sqrt(value); }, *coverage));
    std::map<PlanePtr, PlanePtr> masks;
    for (size_t i = 0; i < baked.size(); ++i) {
      if (level >= baked[i][kAlpha].level_count()) continue;
      const PlanePtr own = plane_of(bare[i][kMask], needs.size().at_level(level), rect);
      if (!masks[own]) masks[own] = share(map_planes(rect, std::multiplies(), *coverage, *own));
      baked[i][kMask].levels[level] = masks[own];
      baked[i][kAlpha].levels[level] = alpha;
    }
  }
}

}  // namespace glint
