#include "sim/render/threshold/smooth_ground.h"

#include <cmath>

#include "sim/core/parallel.h"

namespace glint {
namespace {

// How far from the area's median a sample may be and still be the same surface. The area is made of that surface by
// degrees, as its share of the samples rises between the two given.
struct Likeness {
  float lean;
  float roughness;
  float metalness;
  std::array<float, 2> shares;
};
// Filtered flakes differ little, so a surface that may ripple by 6° must fill nearly all of the area.
constexpr Likeness kRippled = {0.105F, 0.1F, 0.03F, {0.88F, 0.98F}};
// Foil with a pattern on it fills less, but is all the same to within 1°.
constexpr Likeness kPlain = {0.0175F, 0.04F, 0.03F, {0.45F, 0.65F}};

using Sample = Survey::Sample;

// Selects by counting, which has no branch to guess wrong. On a smooth surface, most values are the one that is wanted.
template <class Value>
float quantile(std::span<const Sample> samples, float share, const Value& value_of) {
  std::array<float, Survey::kMostAreaSamples> values{};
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
  if (samples.size() < Survey::kLeastAreaSamples) return std::nullopt;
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
  const auto differs = [&](const Likeness& likeness) {
    return [&](const Sample& sample) {
      return stray(sample) > likeness.lean || std::abs(sample[kSurfaceRoughness] - roughness) > likeness.roughness ||
             std::abs(sample[kSurfaceMetalness] - metalness) > likeness.metalness;
    };
  };
  const auto weight_of = [&](const Likeness& likeness) {
    const auto others = static_cast<float>(std::ranges::count_if(samples, differs(likeness)));
    const auto [first, last] = likeness.shares;
    return saturate((1 - others / static_cast<float>(samples.size()) - first) / (last - first));
  };
  const float ripple_weight = weight_of(kRippled);
  // A surface that leans may be one large flake.
  const float weight = std::max(ripple_weight, std::hypot(x, y) < kRippled.lean ? weight_of(kPlain) : 0);
  if (weight == 0) return std::nullopt;
  std::erase_if(samples, differs(kRippled));
  // The shinier quartile, not the extreme: that would be the edge of a flake.
  constexpr float kShiny = 0.75F;
  return Ground{{x, y, normal_z(x, y), of_channel(kSurfaceRoughness, 1 - kShiny), of_channel(kSurfaceMetalness, kShiny),
                 of_channel(kAlbedo, kShiny), of_channel(kAlbedo + 1, kShiny), of_channel(kAlbedo + 2, kShiny)},
                1.5F * ripple_weight * quantile(samples, kShiny, stray),
                weight};
}

float shine(const Ground& ground) {
  const Sample& own = ground.surface;
  const Finish finish = {
      {own[kAlbedo], own[kAlbedo + 1], own[kAlbedo + 2]}, own[kSurfaceRoughness], own[kSurfaceMetalness]};
  const float roughness = std::max(finish.roughness, kLeastRoughness);
  return ground.weight * luminance(finish.f0()) / (roughness * roughness * roughness * roughness);
}

// Of each area.
Buffer<std::optional<Ground>> find_area_grounds(const Survey& survey, const Rect& areas) {
  Buffer<std::optional<Ground>> found(areas.area());
  parallel_for(areas.height(), [&](size_t row) {
    const int top = areas.y0 + static_cast<int>(row);
    std::vector<Sample> samples;
    for (int left = areas.x0; left < areas.x1; ++left) {
      samples.clear();
      survey.for_each_sample({left, top}, [&](const Sample& sample, Point /*pixel*/) { samples.push_back(sample); });
      found[areas.index(left, top)] = find_ground(samples);
    }
  });
  return found;
}

}  // namespace

Buffer<Ground> find_grounds(const Survey& survey, const Finish& pigment) {
  const Rect areas = survey.areas_near(survey.cells());
  const Buffer<std::optional<Ground>> of_area = find_area_grounds(survey, areas);
  const auto [red, green, blue] = pigment.colour;
  const Ground plain = {{0, 0, 1, pigment.roughness, pigment.metalness, red, green, blue}};
  Buffer<Ground> grounds;
  // A cell takes the shiniest ground of the areas near it, so that foil is foil up to its edge.
  survey.cells().for_each([&](int x, int y) {
    const Ground* shiniest = nullptr;
    survey.areas_near({x, y, x + 1, y + 1}).for_each([&](int left, int top) {
      const std::optional<Ground>& ground = of_area[areas.index(left, top)];
      if (ground && (shiniest == nullptr || shine(*ground) > shine(*shiniest))) shiniest = &*ground;
    });
    grounds.push_back(shiniest != nullptr ? *shiniest : plain);
  });
  return grounds;
}

}  // namespace glint
