#include "sim/render/skip/search.h"

#include <bit>
#include <tuple>

#include "sim/core/call.h"
#include "sim/render/skip/sparse.h"
#include "sim/render/skip/triage.h"

namespace glint {
namespace {

// Roughly, in units of one pixel's work on the dense path. They only choose between ways to the same result.
constexpr double kHotCost = 1;
constexpr double kOpenCost = 2.5;
constexpr double kScatteredCost = 100;

// A band stays in the cache between its triage and its shading.
constexpr int kBandPixels = 12000;

// By the bits of a byte: the baseline instruction set has no instruction for it.
uint8_t count_frames(uint32_t frames) {
  static constexpr auto kBits = [] {
    std::array<uint8_t, 256> bits{};
    for (unsigned byte = 0; byte < bits.size(); ++byte) bits[byte] = std::popcount(byte);
    return bits;
  }();
  return kBits[frames & 255] + kBits[frames >> 8];
}

void hand_over(const Search& search, std::span<const Pair> pairs, Buffer<Sparkle>& sparkles, const SparkleSink& take) {
  sparkles.resize(pairs.size());
  std::ranges::transform(pairs, sparkles.begin(), [&](const Pair& pair) {
    return Sparkle{pair.pixel, static_cast<uint8_t>(search.chosen[pair.light]), count_frames(pair.before()),
                   count_frames(pair.after()), pair.after()};
  });
  take(sparkles);
}

// A light with many pairs whose scattered light matters has them picked from the dense path's. Returns the rest.
Buffer<Pair> decide_crowded_lights(const Search& search, const Rect& rect, Buffer<Pair> unsure,
                                   const DenseSearch& search_densely, const SparkleSink& take) {
  const auto in_reading_order = [](const auto& first, const auto& second) {
    return std::tie(first.pixel.y, first.pixel.x) < std::tie(second.pixel.y, second.pixel.x);
  };
  std::array<double, kLightsPerPass> costs{};
  for (const Pair& pair : unsure) costs[pair.light] += kScatteredCost;
  for (uint32_t light = 0; light < search.chosen.size(); ++light) {
    if (costs[light] < static_cast<double>(rect.area())) continue;
    const auto own =
        std::stable_partition(unsure.begin(), unsure.end(), [&](const Pair& pair) { return pair.light != light; });
    assert(std::is_sorted(own, unsure.end(), in_reading_order));
    search_densely(rect, search.chosen[light], [&](Buffer<Sparkle>& found) {
      std::erase_if(found,
                    [&](const Sparkle& one) { return !std::binary_search(own, unsure.end(), one, in_reading_order); });
      take(found);
    });
    unsure.erase(own, unsure.end());
  }
  return unsure;
}

}  // namespace

bool can_skip(const Shot& shot) {
  return shot.method.skip && shot.profile.image_stages.empty() && !shot.profile.upscaler && !shot.scene.lid.mesh &&
         std::ranges::all_of(shot.scene.lights, &Light::is_plain);
}

int search_by_skipping(const Search& search, const DenseSearch& search_densely, const SparkleSink& take) {
  const auto& [shot, cycle, tile, lights, chosen] = search;
  if (chosen.empty()) return tile.y0;
  assert(chosen.size() <= kLightsPerPass && cycle.size() <= kMostJitterFrames);
  std::vector<Incidence> terms;
  for (const size_t light : chosen) terms.push_back(incidence(lights[light].from, shot.scene.view));
  const TileBounds bounds = find_tile_bounds(shot, cycle, tile);
  Triage triage(shot, cycle, bounds, terms);
  SparseShader shader(shot, cycle, terms);
  Buffer<Pair> found;
  Buffer<Pair> open;
  Buffer<Pair> unsure;
  Buffer<Sparkle> sparkles;
  const int band_rows = std::max(8, kBandPixels / tile.width() / static_cast<int>(cycle.size()));
  int y = tile.y0;
  for (; y < tile.y1; y += band_rows) {
    stop_if_cancelled();
    const Rect band = tile.rows(y, std::min(tile.y1, y + band_rows));
    const auto dense_cost = static_cast<double>(band.area() * terms.size());
    found.clear();
    if (!triage.sort(band, static_cast<size_t>(0.7 * dense_cost / kHotCost), found, open)) break;
    if (static_cast<double>(open.size()) * kOpenCost > dense_cost) break;
    shot.profile.scatter ? shader.decide_within_bounds(open, bounds.most_diffuse, found, unsure)
                         : shader.decide_exactly(open, found);
    if (y == tile.y0 && static_cast<double>(unsure.size()) * kScatteredCost > dense_cost) return y;
    hand_over(search, found, sparkles, take);
  }
  y = std::min(y, tile.y1);
  found.clear();
  shader.decide_exactly(decide_crowded_lights(search, tile.rows(tile.y0, y), std::move(unsure), search_densely, take),
                        found);
  hand_over(search, found, sparkles, take);
  return y;
}

}  // namespace glint
