#include "experiments/harness/commands/inspect/level_findings.h"

#include "bake/flakes/catalogue.h"
#include "sim/formats/map_role.h"
#include "sim/texture/flake_texels.h"
#include "sim/texture/median.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

double pct(size_t part, size_t whole) { return 100 * share_of(static_cast<double>(part), static_cast<double>(whole)); }

// A flake's soft edge counts towards its area.
void find_thin_flakes(const FlakeTexels& texels, const Rect& rect, LevelFindings& findings) {
  constexpr double kTwoTexelsWide = 0.8 * kHexagonArea * 4;  // less what sampling and overlaps take
  const Groups flakes = texels.flakes();
  Buffer<float> areas(flakes.count);
  Buffer<bool> counted(rect.area());
  for (size_t i = 0; i < texels.points.size(); ++i) {
    const auto [column, row] = texels.points[i];
    const Rect around = Rect{column, row, column + 1, row + 1}.grown(1) & rect;
    around.for_each([&](int x, int y) {
      const float mask = (*texels.mask)(x, y);
      if (counted[rect.index(x, y)] || (mask >= 0.5F && (x != column || y != row))) return;
      counted[rect.index(x, y)] = true;
      areas[flakes.of_point[i]] += mask;
    });
  }
  double thin_area = 0;
  double area = 0;
  for (const float own : areas) {
    area += own;
    thin_area += own < kTwoTexelsWide ? own : 0;
  }
  findings[kFlakes] = flakes.count;
  findings[kThin] = 100 * share_of(thin_area, area);
}

// Of the bare texels beside a tilted flake, those whose normal is flat, so that filtering bends the flake's.
double undilated_pct(const FlakeTexels& texels, const Rect& rect) {
  size_t beside = 0;
  size_t flat = 0;
  for (const auto [x, y] : texels.points) {
    if (texels.lean(x, y) < 0.1F) continue;
    for (const Point other : {Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (!rect.holds(other.x, other.y) || (*texels.mask)(other.x, other.y) >= 0.5F) continue;
      ++beside;
      flat += texels.lean(other.x, other.y) < 0.015F ? 1 : 0;
    }
  }
  return pct(flat, beside);
}

// Of the texels whose four in the level before differ, those that hold their mean.
double averaged_pct(const Material& material, const MapRole& role, int level, const Rect& rect) {
  const Size from = material.size.at_level(level - 1);
  const Size to = material.size.at_level(level);
  const MipChain& chain = material.maps[role.first];
  if (chain.is_constant() || chain.size != material.size || level >= chain.level_count()) return 0;
  const Plane& finer = *chain.levels[level - 1];
  const Plane mean = resize_by_area(finer, from, to, rect);
  size_t mixed = 0;
  size_t averaged = 0;
  rect.for_each([&](int x, int y) {
    const float spread =
        std::abs(finer(std::min(2 * x, from.width - 1), std::min(2 * y, from.height - 1)) - mean(x, y));
    if (spread < 0.05F) return;
    ++mixed;
    averaged += std::abs((*chain.levels[level])(x, y) - mean(x, y)) < std::max(0.01F, spread / 6) ? 1 : 0;
  });
  return pct(averaged, mixed);
}

}  // namespace

LevelFindings inspect_level(const Material& material, const Shape& region, int level) {
  const Size size = material.size.at_level(level);
  Rect rect = material.window.texels(region.box, size);
  if (!Rect::of(size).holds(rect)) rect = Rect::of(size);  // the region wraps
  const FlakeTexels texels(material, level, rect);
  const Decal& decal = material.decal;
  LevelFindings findings{};
  find_thin_flakes(texels, rect, findings);
  const auto fades = [&](Point at) { return decal.reorients_normal && texels.fades(at.x, at.y); };
  findings[kFaded] = pct(std::ranges::count_if(texels.points, fades), texels.points.size());
  if (decal.uses_mask && !material.maps[kMask].is_constant()) findings[kUndilated] = undilated_pct(texels, rect);
  // Any one of these, averaged, costs most of the sparkle.
  for (const MapRole& role : std::span(kMapRoles).first(level > 0 ? 4 : 0)) {
    const double own = averaged_pct(material, role, level, rect);
    findings[kAveraged] = std::max(findings[kAveraged], own);
    if (own >= kAveragedPct) findings.averaged_maps.insert(role.name);
  }
  const PlanePtr metalness = plane_of(material.maps[kMetalness], size, rect);
  const PlanePtr alpha = plane_of(material.maps[kAlpha], size, rect);
  size_t covered = 0;
  size_t metal = 0;
  rect.for_each([&](int x, int y) {
    const float weight = saturate(decal.surface_alpha * (*alpha)(x, y) * (*alpha)(x, y));
    covered += (*alpha)(x, y) > 0 ? 1 : 0;
    metal +=
        weight * saturate((*metalness)(x, y) * decal.metalness_scale + decal.metalness_bias) > kScatterMetalnessLimit
            ? 1
            : 0;
  });
  findings[kUnscattered] = pct(metal, covered);
  return findings;
}

}  // namespace glint
