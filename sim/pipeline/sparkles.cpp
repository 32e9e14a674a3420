#include "sim/pipeline/sparkles.h"

#include <bit>

#include "sim/pipeline/triage.h"
#include "sim/pipeline/history.h"
#include "sim/pipeline/sparse.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

// Roughly, in units of one pixel's work on the dense path. They only choose between ways to the same result.
constexpr size_t kCandidateCost = 2;
constexpr size_t kScatteredCost = 160;

// A band stays in the cache between finding its candidates and shading them.
constexpr int kBandPixels = 12000;

void flag_frame(const Image& image, float threshold, uint32_t bit, const Rect& tile, std::vector<uint32_t>& flags) {
  Batch luminance;
  for_each_run(tile, [&](int x, int y, int count) {
    if (image.channel_count() == 3) find_luminance(image.in(x, y), count, luminance.data());
    const float* values = image.channel_count() == 3 ? luminance.data() : image.channels[0].at(x, y);
    flag_above(values, threshold, bit, count, &flags[(y - tile.y0) * (tile.width() + kMostLanes) + (x - tile.x0)]);
  });
}

std::vector<Sparkle> find_densely(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                                  const Light& light, uint32_t index) {
  const float threshold = shot.threshold.luminance;
  const size_t stride = tile.width() + kMostLanes;
  std::vector<uint32_t> flags(stride * tile.height());
  std::vector<LitFrame> frames = light_cycle(shot, cycle, light, tile);
  for (size_t f = 0; f < frames.size(); ++f)
    flag_frame(frames[f].image, threshold, Sparkle::before_bit(f), tile, flags);
  show_cycle(shot, cycle, light, frames);
  for (size_t f = 0; f < frames.size(); ++f) flag_frame(frames[f].image, threshold, Sparkle::after_bit(f), tile, flags);

  std::vector<Sparkle> found;
  for (int y = tile.y0; y < tile.y1; ++y) {
    const uint32_t* row = &flags[(y - tile.y0) * stride];
    for (int x = tile.x0; x < tile.x1; ++x) {
      if (row[x - tile.x0] == 0) continue;
      const auto glares = [&](const LitFrame& frame) { return frame.glares(x, y, shot.threshold); };
      if (std::ranges::none_of(frames, glares)) found.push_back({{x, y}, index, row[x - tile.x0]});
    }
  }
  return found;
}

// Returns the lights that are better done densely.
uint64_t find_by_skipping(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile,
                          std::span<const Light> lights, std::vector<Sparkle>& found) {
  const uint64_t all = ~uint64_t{0} >> (kLightsPerPass - lights.size());
  if (!shot.method.skip || !shot.profile.image_stages.empty() || lights[0].uniform) return all;
  std::vector<Incidence> terms;
  for (const Light& light : lights) terms.push_back(incidence(light.from, shot.scene.view));
  const size_t dense_cost = tile.grown(shot.profile.apron(cycle[0].mm_per_pixel) / 2).area();
  const TileBounds bounds = find_tile_bounds(shot, cycle, tile);
  Triage triage(shot, cycle, bounds, terms);
  SparseShader shader(shot, cycle, terms);
  const ptrdiff_t first = std::ssize(found);
  std::vector<Sparkle> candidates;
  std::vector<Sparkle> unsure;
  uint64_t dense = 0;
  const int band_rows = std::max(8, kBandPixels / tile.width() / static_cast<int>(cycle.size()));
  for (int y = tile.y0; y < tile.y1 && dense == 0; y += band_rows) {
    const Rect band = tile.rows(y, std::min(tile.y1, y + band_rows));
    const size_t most_pairs = dense_cost * lights.size() / kCandidateCost * band_rows / tile.height();
    if (!triage.sort(band, most_pairs, found, candidates)) {
      dense = all;
    } else if (shot.profile.scatter) {
      shader.decide_within_bounds(candidates, bounds.most_diffuse, found, unsure);
    } else {
      shader.decide_exactly(candidates, found);
    }
  }
  std::array<size_t, kLightsPerPass> counts{};
  for (const Sparkle& pair : unsure) {
    if (++counts[pair.light] * kScatteredCost > dense_cost) dense |= uint64_t{1} << pair.light;
  }
  if (dense != 0) {
    const auto goes_dense = [&](const Sparkle& pair) { return (dense >> pair.light & 1) != 0; };
    std::erase_if(unsure, goes_dense);
    found.erase(std::remove_if(found.begin() + first, found.end(), goes_dense), found.end());
  }
  shader.decide_exactly(unsure, found);
  return dense;
}

}  // namespace

void find_sparkles(const Shot& shot, std::span<const GBuffer> cycle, const Rect& tile, std::span<const Light> lights,
                   std::vector<Sparkle>& found) {
  const uint64_t dense = find_by_skipping(shot, cycle, tile, lights, found);
  if (dense == 0) return;
  std::vector<std::vector<Sparkle>> by_light(lights.size());
  parallel_for(lights.size(), [&](size_t light) {
    if ((dense >> light & 1) != 0) by_light[light] = find_densely(shot, cycle, tile, lights[light], light);
  });
  for (const std::vector<Sparkle>& part : by_light) found.insert(found.end(), part.begin(), part.end());
}

}  // namespace glintsim
