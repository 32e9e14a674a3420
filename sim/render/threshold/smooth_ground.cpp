#include "sim/render/threshold/smooth_ground.h"

#include <cmath>

#include "sim/core/parallel.h"

namespace glint {
namespace {

// How far from the area's median a sample may be, and still be the same surface. The lean is sin 6°.
constexpr float kLeanTolerance = 0.105F;
constexpr float kRoughnessTolerance = 0.1F;
constexpr float kMetalnessTolerance = 0.03F;  // foil is metal all over, but averaged flakes vary
// With less, flakes that lie flat would pass for foil in one chain and not in the next.
constexpr float kLeastShare = 0.8F;

using Sample = Survey::Sample;

// Selects by counting, which has no branch to guess wrong. On a smooth surface, most values are the one that is wanted.
template <class Value>
float quantile(std::span<const Sample> samples, float share, const Value& value_of) {
  std::array<float, Survey::kAreaSamples> values{};
  const std::span own(values.begin(), std::ranges::transform(samples, values.begin(), value_of).out);
  const auto wanted = static_cast<int>(share * static_cast<float>(samples.size()));
  float low = -INFINITY;
  float high = INFINITY;
  for (const float guess : own) {
    if (guess <= low || guess >= high) continue;
    int under = 0;
    int over = 0;
    for (const float value : own) {
      under += value < guess ? 1 : 0;
      over += value > guess ? 1 : 0;
    }
    if (under <= wanted && wanted < std::ssize(own) - over) return guess;
    (under > wanted ? high : low) = guess;
  }
  throw std::logic_error("no sample has the rank");
}

std::optional<Ground> find_ground(std::vector<Sample>& samples) {
  if (samples.empty()) return std::nullopt;
  const auto of_channel = [&](int channel, float share) {
    return quantile(samples, share, [channel](const Sample& sample) { return sample[channel]; });
  };
  const float x = of_channel(kSurfaceX, 0.5F);
  const float y = of_channel(kSurfaceY, 0.5F);
  const float roughness = of_channel(kSurfaceRoughness, 0.5F);
  const float metalness = of_channel(kSurfaceMetalness, 0.5F);
  const auto stray = [&](const Sample& sample) {
    const float across = sample[kSurfaceX] - x;
    const float down = sample[kSurfaceY] - y;
    return std::sqrt(across * across + down * down);
  };
  const auto all = static_cast<float>(samples.size());
  std::erase_if(samples, [&](const Sample& sample) {
    return stray(sample) > kLeanTolerance || std::abs(sample[kSurfaceRoughness] - roughness) > kRoughnessTolerance ||
           std::abs(sample[kSurfaceMetalness] - metalness) > kMetalnessTolerance;
  });
  const float share = static_cast<float>(samples.size()) / all;
  if (share < kLeastShare) return std::nullopt;
  // A ripple's limit is far above the picture's own light, so it comes in by degrees.
  const float ripple_weight = (share - kLeastShare) / (1 - kLeastShare);
  // The shinier quartile, not the extreme: that would be the edge of a flake.
  constexpr float kShiny = 0.75F;
  return Ground{{{of_channel(kAlbedo, kShiny), of_channel(kAlbedo + 1, kShiny), of_channel(kAlbedo + 2, kShiny)},
                 of_channel(kSurfaceRoughness, 1 - kShiny),
                 of_channel(kSurfaceMetalness, kShiny)},
                {x, y, normal_z(x, y)},
                1.5F * ripple_weight * quantile(samples, kShiny, stray)};
}

float shine(const Finish& finish) {
  const float roughness = std::max(finish.roughness, kLeastRoughness);
  return luminance(finish.f0()) / (roughness * roughness * roughness * roughness);
}

// Of each area.
Buffer<std::optional<Ground>> find_area_grounds(const Survey& survey, const Rect& areas) {
  Buffer<std::optional<Ground>> found(areas.area());
  parallel_for(areas.height(), [&](size_t row) {
    const int top = areas.y0 + static_cast<int>(row);
    std::vector<Sample> samples;
    for (int left = areas.x0; left < areas.x1; ++left) {
      samples.clear();
      survey.cells_of({left, top, left + 1, top + 1}).for_each([&](int x, int y) {
        const Survey::Cell& cell = survey.at(x, y);
        samples.insert(samples.end(), cell.samples.begin(), cell.samples.begin() + cell.count);
      });
      found[areas.index(left, top)] = find_ground(samples);
    }
  });
  return found;
}

}  // namespace

Buffer<Ground> find_grounds(const Survey& survey, const Finish& pigment) {
  const Rect areas = survey.areas_over(survey.cells());
  const Buffer<std::optional<Ground>> of_area = find_area_grounds(survey, areas);
  Buffer<Ground> grounds;
  // A cell takes the shiniest ground of the areas that hold it, so that foil is foil up to its edge.
  survey.cells().for_each([&](int x, int y) {
    const Ground* shiniest = nullptr;
    survey.areas_over({x, y, x + 1, y + 1}).for_each([&](int left, int top) {
      const std::optional<Ground>& ground = of_area[areas.index(left, top)];
      if (ground && (shiniest == nullptr || shine(ground->finish) > shine(shiniest->finish))) shiniest = &*ground;
    });
    grounds.push_back(shiniest != nullptr ? *shiniest : Ground{pigment});
  });
  return grounds;
}

}  // namespace glint
