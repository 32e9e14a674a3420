// Flakes wide enough to outlast filtering and jitter, so that they sparkle as much on a whole face as in a close-up.
#include <cmath>

#include "bake/chains/nested.h"
#include "bake/thinning.h"
#include "sim/texture/plane_map.h"

namespace glintsim {
namespace {

double T(const char* name, int level, double fallback) {
  const char* v = getenv((std::string(name) + std::to_string(level)).c_str());
  if (!v) v = getenv(name);
  return v ? atof(v) : fallback;
}

std::vector<Stamp> thin(const Catalogue& catalogue, const Patch& patch, std::vector<Stamp> stamps, int level) {
  const double texel_mm = catalogue.texel_side_mm(level);
  if (2 * texel_mm > patch.cap_mm || stamps.empty()) return {};
  const double least_mm = std::min(patch.cap_mm, T("W", level, 3.5) * texel_mm);
  double area_mm2 = 0;
  for (Stamp& stamp : stamps) {
    stamp.width_mm = std::max(stamp.flake->width_mm, least_mm);
    area_mm2 += stamp.flake->area_at(stamp.width_mm);
  }
  const double kept = T("C", level, 1) * patch.cover * patch.area_mm2 / area_mm2;
  const auto count = static_cast<size_t>(std::llround(kept * static_cast<double>(stamps.size())));
  return thin_evenly(std::move(stamps), count, T("S", level, 1.2) * (least_mm + 2 * texel_mm), patch.mm.box);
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
Finish energy_matched_sheen(const Patch& patch, float share) {
  Rgb f0{};
  Rgb diffuse{};
  float alpha2_sum = 0;
  for (const auto& [finish, weight] : {std::pair(patch.pigment, 1 - share), std::pair(patch.sheen, share)}) {
    Rgb own_f0{};
    for (int c = 0; c < 3; ++c) {
      own_f0[c] = std::lerp(kDielectricF0, finish.colour[c], finish.metalness);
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
  return share > 0 ? mixed : patch.pigment;
}

// Lets the mask, the normal and the roughness reach past the colour and the metalness. A sample at a flake's edge then
// keeps the flake's whole tilt and its narrow lobe, while the flake is no brighter or larger to the eye.
void add_halos(const Catalogue& catalogue, const Selection& selection, int level, const Rect& rect, Maps& maps) {
  std::vector<Stamp> stamps = top_first(selection);
  if (stamps.empty()) return;
  for (Stamp& stamp : stamps) stamp.width_mm += 2 * T("H", level, 1) * catalogue.texel_side_mm(level);
  Rect reach;
  for (const Stamp& stamp : stamps) reach = reach | (reach_of(stamp, catalogue.texel_mm(level)) & rect);
  if (reach.empty()) return;
  const Layer halo = rasterise(stamps, catalogue.texel_mm(level), reach);
  const PlanePtr core = maps[kMask].levels[level];
  const auto change = [&](Channel channel, const auto& function) {
    PlanePtr& plane = maps[channel].levels[level];
    Plane changed = plane->cropped(rect);
    changed.paste(map_planes(reach, function, *plane, halo[channel], *core, halo[kMask]), reach);
    plane = share(std::move(changed));
  };
  const auto normal = [](float own, float outer, float inside, float around) {
    return inside > 0 || around == 0 ? own : outer;
  };
  change(kNormalX, normal);
  change(kNormalY, normal);
  change(kRoughness, [](float own, float outer, float /*inside*/, float around) { return outer + own * (1 - around); });
  change(kMask, [](float own, float outer, float /*inside*/, float /*around*/) { return std::max(own, outer); });
}

Maps build_resolved(const ChainInput& input) {
  const Catalogue& catalogue = input.catalogue;
  Maps maps = start_from_base(input);
  std::vector<Selection> selections = {select_nested(catalogue, 0)};
  for (int level = 1; level < input.needs.level_count(); ++level)
    selections.push_back(coarser(catalogue, selections.back(), level));
  parallel_for(selections.size(), [&](size_t index) {
    const int level = static_cast<int>(index);
    const Rect rect = input.needs[level];
    if (rect.empty()) return;
    if (level > 0) set_level(draw_level(catalogue, selections[level], energy_matched_sheen, level, rect), level, maps);
    add_halos(catalogue, selections[level], level, rect, maps);
  });
  return maps;
}

}  // namespace

extern const Chain kResolved = {"resolved", build_resolved, select_resolved, 13};

}  // namespace glintsim
