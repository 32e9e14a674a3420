#include "sim/pipeline/sparkles.h"

#include <tuple>

#include "sim/pipeline/dense.h"
#include "sim/pipeline/sparse.h"
#include "sim/pipeline/triage.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

// Roughly, in units of one pixel's work on the dense path. They only choose between ways to the same result.
constexpr double kHotCost = 1;
constexpr double kOpenCost = 2.5;
constexpr double kScatteredCost = 100;

// A band stays in the cache between its triage and its shading.
constexpr int kBandPixels = 12000;

bool in_reading_order(const Sparkle& first, const Sparkle& second) {
  return std::tie(first.pixel.y, first.pixel.x) < std::tie(second.pixel.y, second.pixel.x);
}

// The pairs whose scattered light matters: one by one, or for a light that has many, picked from the dense path's.
void decide_unsure(const Shot& shot, std::span<const GBuffer> cycle, const Rect& rect, std::span<const Light> lights,
                   std::vector<Sparkle> unsure, SparseShader& shader, const SparkleSink& take) {
  std::array<double, kLightsPerPass> costs{};
  for (const Sparkle& pair : unsure) costs[pair.light] += kScatteredCost;
  for (uint32_t light = 0; light < lights.size(); ++light) {
    if (costs[light] < static_cast<double>(rect.area())) continue;
    const auto own =
        std::stable_partition(unsure.begin(), unsure.end(), [&](const Sparkle& pair) { return pair.light != light; });
    find_densely(shot, cycle, rect, lights[light], light, [&](std::vector<Sparkle>& found) {
      std::erase_if(found,
                    [&](const Sparkle& one) { return !std::binary_search(own, unsure.end(), one, in_reading_order); });
      take(found);
    });
    unsure.erase(own, unsure.end());
  }
  std::vector<Sparkle> found;
  shader.decide_exactly(unsure, found);
  take(found);
}

// Returns the first row that it left, as the dense path would be quicker from there.
int find_by_skipping(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile, std::span<const Light> lights,
                     const SparkleSink& take) {
  std::vector<Incidence> terms;
  for (const Light& light : lights) terms.push_back(incidence(light.from, shot.scene.view));
  const TileBounds bounds = find_tile_bounds(shot, cycle, tile);
  Triage triage(shot, cycle, bounds, terms);
  SparseShader shader(shot, cycle, terms);
  std::vector<Sparkle> found;
  std::vector<Sparkle> open;
  std::vector<Sparkle> unsure;
  const int band_rows = std::max(8, kBandPixels / tile.width() / static_cast<int>(cycle.size()));
  int y = tile.y0;
  for (; y < tile.y1; y += band_rows) {
    const Rect band = tile.rows(y, std::min(tile.y1, y + band_rows));
    const auto dense_cost = static_cast<double>(band.area() * lights.size());
    found.clear();
    if (!triage.sort(band, static_cast<size_t>(0.7 * dense_cost / kHotCost), found, open)) break;
    if (static_cast<double>(open.size()) * kOpenCost > dense_cost) break;
    const size_t unsure_before = unsure.size();
    shot.profile.scatter ? shader.decide_within_bounds(open, bounds.most_diffuse, found, unsure)
                         : shader.decide_exactly(open, found);
    if (y == tile.y0 && static_cast<double>(unsure.size() - unsure_before) * kScatteredCost > dense_cost) return y;
    take(found);
  }
  y = std::min(y, tile.y1);
  if (!unsure.empty()) decide_unsure(shot, cycle, tile.rows(tile.y0, y), lights, std::move(unsure), shader, take);
  return y;
}

}  // namespace

void find_sparkles(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile, std::span<const Light> lights,
                   const SparkleSink& take) {
  const bool bounded = shot.method.skip && shot.profile.image_stages.empty() && !lights[0].uniform;
  const Rect rest = tile.rows(bounded ? find_by_skipping(shot, cycle, tile, lights, take) : tile.y0, tile.y1);
  if (rest.empty()) return;
  parallel_for(lights.size(), [&](size_t light) { find_densely(shot, cycle, rest, lights[light], light, take); });
}

}  // namespace glintsim
