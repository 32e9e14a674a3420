#include "sim/render/skip/search.h"

#include "sim/core/call.h"
#include "sim/render/skip/sparse.h"
#include "sim/render/skip/triage.h"

namespace glint {
namespace {

// Roughly, in units of one pixel's work on the dense path. They only choose between ways to the same result.
constexpr double kHotCost = 3;  // with the open pairs that come of it
constexpr double kScatteredCost = 100;

// A band stays in the cache between its triage and its shading.
constexpr int kBandPixels = 8000;

// A light with many pairs whose scattered light matters has them picked from the dense path's. Returns the rest.
Buffer<Pair> decide_crowded_lights(const Search& search, const Rect& rect, Buffer<Pair> unsure,
                                   const DenseSearch& search_densely, const SparkleSink& take) {
  const Rect layout = layout_of(search.cycle[0]);
  std::array<double, kLightsPerPass> costs{};
  for (const Pair pair : unsure) costs[light_of(pair)] += kScatteredCost;
  for (uint32_t light = 0; light < search.chosen.size(); ++light) {
    if (costs[light] <= static_cast<double>(rect.area())) continue;
    const auto is_settled = [&](const Sparkle& one) {
      return !std::ranges::binary_search(unsure,
                                         pair_of(static_cast<int32_t>(layout.index(one.pixel.x, one.pixel.y)), light));
    };
    search_densely(rect, search.chosen[light], [&](std::span<Sparkle> found) {
      take({found.begin(), std::ranges::remove_if(found, is_settled).begin()});
    });
    std::erase_if(unsure, [&](Pair pair) { return light_of(pair) == light; });
  }
  return unsure;
}

std::vector<Overlay> overlays_of(const Search& search) {
  const Profile& profile = search.stages.shot().profile;
  std::vector<Overlay> overlays;
  for (const auto& [stage, settings] : profile.image_stages) {
    for (const size_t light : search.chosen) {
      const LightPass pass = search.stages.light(search.cycle[0], search.lights[light]);
      overlays.push_back(stage->overlay({settings, &pass, profile.nits}));
    }
  }
  return overlays;
}

}  // namespace

bool can_skip(const Shot& shot) {
  const std::vector<ChosenStage>& stages = shot.profile.image_stages;
  const bool only_overlays =
      stages.size() == 1 && stages[0].stage->overlay != nullptr && shot.scene.lid.form == Lid::Form::kFlat;
  return shot.method.skip && (stages.empty() || only_overlays) && shot.profile.upscaler() == nullptr &&
         !shot.scene.lid.mesh && std::ranges::all_of(shot.scene.lights, &Light::is_plain);
}

int search_by_skipping(const Search& search, const DenseSearch& search_densely, const SparkleSink& take) {
  const auto& [stages, cycle, tile, lights, chosen] = search;
  const Shot& shot = stages.shot();
  if (chosen.empty() || layout_of(cycle[0]).area() > kMostPlaces) return tile.y0;
  assert(chosen.size() <= kLightsPerPass && cycle.size() <= kMostJitterFrames);
  std::vector<Incidence> terms;
  for (const size_t light : chosen) terms.push_back(incidence(lights[light].from, shot.scene.view));
  const std::vector<Overlay> overlays = overlays_of(search);
  const TileBounds bounds = find_tile_bounds(shot, cycle, tile, overlays);
  Triage triage(shot, cycle, bounds, terms);
  SparseShader shader(shot, cycle, terms, overlays);
  Findings found(layout_of(cycle[0]), chosen);
  PairList open;
  Buffer<Pair> unsure;
  const int band_rows = std::max(8, kBandPixels / tile.width() / static_cast<int>(cycle.size()));
  int y = tile.y0;
  for (; y < tile.y1; y += band_rows) {
    stop_if_cancelled();
    const Rect band = tile.rows(y, std::min(tile.y1, y + band_rows));
    const auto dense_cost = static_cast<double>(band.area() * terms.size());
    if (!triage.sort(band, static_cast<size_t>(dense_cost / kHotCost), found, open)) break;
    shot.profile.scatter ? shader.decide_within_bounds(open.values(), bounds.most_diffuse, found, unsure)
                         : shader.decide_exactly(open.values(), found);
    if (y == tile.y0 && static_cast<double>(unsure.size()) * kScatteredCost > dense_cost) return y;
    found.hand_over(take);
  }
  y = std::min(y, tile.y1);
  shader.decide_exactly(decide_crowded_lights(search, tile.rows(tile.y0, y), std::move(unsure), search_densely, take),
                        found);
  found.hand_over(take);
  return y;
}

}  // namespace glint
