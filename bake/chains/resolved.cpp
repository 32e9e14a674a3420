// Flakes wide enough to outlast filtering and jitter, so that they sparkle as much on a whole face as in a close-up.
#include <cmath>

#include "bake/chains/nested.h"
#include "bake/flakes/painted_flakes.h"
#include "bake/flakes/thinning.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

// In texels of the level. They were chosen on the default recipe, for a flat curve of sparkle against framing.
constexpr double kLeastWidth = 3.85;
constexpr double kHalo = 1;
constexpr double kLastingHalo = 2.5;  // around the size that a flake has in the next level
constexpr double kLastHalo = 2.5;     // where the cap keeps flakes narrow, and no level follows
constexpr double kSpacing = 1.2;      // between centres, in widths of a flake and its halo
// Tilt spreads both of the skin's lobes alike, so the sheen's roughness must not be scaled by them: 1 / √(0.966
// × 1.597).
constexpr float kLobeCorrection = 0.805F;

// Level 0's flakes fall at random and overlap. Thinned ones are spaced, so they need only this much to look the same.
double visible_cover(const Patch& patch) { return -std::expm1(-patch.cover); }

Buffer<Stamp> thin(const Catalogue& catalogue, const Patch& patch, Buffer<Stamp> stamps, int level) {
  const double texel_mm = catalogue.texel_side_mm(level);
  const double least_mm = std::min(patch.cap_mm, kLeastWidth * texel_mm);
  // Flakes that are wider than the cap, or any wide enough while the usual one is, stay as they are.
  const auto stays = [&](const Stamp& stamp) {
    const double width_mm = stamp.flake->width_mm;
    return width_mm >= 2 * texel_mm &&
           (width_mm > patch.cap_mm || std::min(width_mm, patch.median_width_mm) >= kLeastWidth * texel_mm);
  };
  Buffer<Stamp> staying;
  double wanted_mm2 = visible_cover(patch) * patch.area_mm2;
  for (const Stamp& stamp : stamps) {
    if (!stays(stamp)) continue;
    staying.push_back({stamp.flake, stamp.flake->width_mm});
    wanted_mm2 -= stamp.flake->area_at(stamp.flake->width_mm);
  }
  std::erase_if(stamps, stays);
  if (2 * texel_mm > patch.cap_mm || stamps.empty() || wanted_mm2 <= 0) return staying;
  double area_mm2 = 0;
  for (Stamp& stamp : stamps) {
    stamp.width_mm = std::max(stamp.flake->width_mm, least_mm);
    area_mm2 += stamp.flake->area_at(stamp.width_mm);
  }
  const auto count = static_cast<size_t>(std::llround(wanted_mm2 / area_mm2 * static_cast<double>(stamps.size())));
  Buffer<Stamp> all;
  std::ranges::merge(
      staying, thin_evenly(std::move(stamps), count, kSpacing * (least_mm + 2 * kHalo * texel_mm), patch.mm.box),
      std::back_inserter(all), [](const Stamp& one, const Stamp& other) { return one.flake->key < other.flake->key; });
  return all;
}

Selection coarser(const Catalogue& catalogue, Selection selection, int level) {
  parallel_for(selection.size(),
               [&](size_t i) { selection[i] = thin(catalogue, catalogue.patches[i], std::move(selection[i]), level); });
  return selection;
}

Selection select_resolved(const Catalogue& catalogue, int level) {
  return level == 0 ? select_nested(catalogue, 0) : coarser(catalogue, select_resolved(catalogue, level - 1), level);
}

// A lerp of metalness and colour loses light, as F0 is their product. This keeps the mean F0 and diffuse albedo
// instead.
Sheen energy_matched_sheen(const Patch& patch, double shown) {
  const float share = undrawn_share(visible_cover(patch), shown);
  Rgb f0{};
  Rgb diffuse{};
  float alpha2_sum = 0;
  Finish flakes = patch.sheen;
  flakes.roughness *= kLobeCorrection;
  for (const auto& [finish, weight] : {std::pair(patch.pigment, 1 - share), std::pair(flakes, share)}) {
    const Rgb own_f0 = finish.f0();
    for (int c = 0; c < 3; ++c) {
      f0[c] += weight * own_f0[c];
      diffuse[c] += weight * finish.colour[c] * (1 - finish.metalness);
    }
    alpha2_sum += weight * luminance(own_f0) * std::pow(finish.roughness, 4.F);
  }
  // (1 − m) A = diffuse and 0.04 (1 − m) + m A = F0, for luminance.
  const float total = luminance(diffuse) + luminance(f0);
  const float dielectric = saturate(
      (total - std::sqrt(std::max(0.F, total * total - 4 * kDielectricF0 * luminance(diffuse)))) / (2 * kDielectricF0));
  Finish mixed{{}, std::pow(alpha2_sum / std::max(1e-9F, luminance(f0)), 0.25F), 1 - dielectric};
  for (int c = 0; c < 3; ++c) mixed.colour[c] = saturate(diffuse[c] + f0[c] - kDielectricF0 * dielectric);
  return {share, share > 0 ? mixed : patch.pigment};
}

// Lets the mask, the normal and the roughness reach past the colour and the metalness. A sample at a flake's edge then
// keeps the flake's whole tilt and its narrow lobe, while the flake is no brighter or larger to the eye.
Stencil halos_of(const Catalogue& catalogue, const Selection& selection, const Selection& next, int level) {
  const double texel_mm = catalogue.texel_side_mm(level);
  // Between two levels only the flakes that both have can sparkle. Their halos hold their larger selves, and come
  // first.
  Buffer<Stamp> stamps = top_first(next);
  Buffer<Flake> lasting(stamps.size());
  for (size_t i = 0; i < stamps.size(); ++i) {
    lasting[i] = *stamps[i].flake;
    lasting[i].key -= 1;
    stamps[i] = {&lasting[i], stamps[i].width_mm + 2 * kLastingHalo * texel_mm};
  }
  for (size_t patch = selection.size(); patch-- > 0;) {
    const double halo = level > 0 && next[patch].empty() ? kLastHalo : kHalo;
    for (const Stamp& stamp : selection[patch]) stamps.push_back({stamp.flake, stamp.width_mm + 2 * halo * texel_mm});
  }
  // A flake that is kept as painted is no hexagon, and is wide enough without a halo.
  const double kept_from_mm = painted_from_mm(catalogue, kLeastWidth * catalogue.texel_side_mm(std::max(1, level)));
  return stencil_of(catalogue, std::move(stamps), kept_from_mm, level);
}

void add_halos(const Stencil& halos, int level, const Rect& rect, Maps& maps) {
  Layer halo = layer_over(rect);
  halos.draw(halo);
  const PlanePtr core = maps[kMask].levels[level];
  const auto change = [&](Channel channel, const auto& function) {
    PlanePtr& plane = maps[channel].levels[level];
    plane = share(map_planes(rect, function, *plane, halo[channel], *core, halo[kMask]));
  };
  const auto normal = [](float own, float outer, float inside, float around) {
    return inside > 0 || around == 0 ? own : outer;
  };
  change(kNormalX, normal);
  change(kNormalY, normal);
  change(kRoughness, [](float own, float outer, float /*inside*/, float around) { return outer + own * (1 - around); });
  change(kMask, [](float own, float outer, float /*inside*/, float /*around*/) { return std::max(own, outer); });
}

std::vector<Redraw> plan_resolved(const Catalogue& catalogue, const TexelNeeds& needs) {
  std::vector<Selection> selections = {select_nested(catalogue, 0)};
  for (int level = 1; level <= needs.deepest_level() + 1; ++level)
    selections.push_back(coarser(catalogue, selections.back(), level));
  std::vector<Redraw> plan(needs.level_count());
  parallel_for(needs.deepest_level() + 1, [&](size_t index) {
    const int level = static_cast<int>(index);
    if (needs[level].empty()) return;
    std::optional<LevelDrawing> drawing;
    if (level > 0)
      drawing.emplace(catalogue, selections[level], kLeastWidth * catalogue.texel_side_mm(level), energy_matched_sheen,
                      level);
    plan[level] = [level, flakes = std::move(drawing),
                   halos = halos_of(catalogue, selections[level], selections[level + 1], level)](const Rect& rect,
                                                                                                 Maps& maps) {
      if (flakes) set_level(flakes->draw(rect), level, maps);
      add_halos(halos, level, rect, maps);
    };
  });
  return plan;
}

}  // namespace

extern const Chain kResolved = {.name = "resolved", .select = select_resolved, .plan = plan_resolved};

}  // namespace glint
