#include "sim/render/smooth_ground.h"

#include <cmath>

namespace glint {
namespace {

// An area is 3 × 3 cells. Half of that is larger than a sequin of 6 mm, which so never passes for foil.
constexpr double kCellMm = 4;
constexpr int kLeastCellPixels = 6;
constexpr int kAreaCells = 3;
constexpr int kSamplesPerSide = 3;
constexpr int kMostAreaSamples = kAreaCells * kAreaCells * kSamplesPerSide * kSamplesPerSide;

// How far from the area's median a sample may be, and still be the same surface. The lean is sin 6°.
constexpr float kLeanTolerance = 0.105F;
constexpr float kRoughnessTolerance = 0.1F;
constexpr float kMetalnessTolerance = 0.03F;  // foil is metal all over, but averaged flakes vary
// A surface that leans may be one large flake, so it must fill nearly all of the area.
constexpr float kLeastFlatShare = 0.5F;
constexpr float kLeastLeaningShare = 0.9F;

using Sample = std::array<float, kSurfaceChannelCount>;

template <class Value>
float quantile(std::span<const Sample> samples, float share, const Value& value_of) {
  std::array<float, kMostAreaSamples> values{};
  float* last = std::ranges::transform(samples, values.data(), value_of).out;
  float* wanted = values.data() + static_cast<ptrdiff_t>(share * static_cast<float>(samples.size()));
  std::nth_element(values.data(), wanted, last);
  return *wanted;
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
  const float least =
      (std::hypot(x, y) < kLeanTolerance ? kLeastFlatShare : kLeastLeaningShare) * static_cast<float>(samples.size());
  std::erase_if(samples, [&](const Sample& sample) {
    return stray(sample) > kLeanTolerance || std::abs(sample[kSurfaceRoughness] - roughness) > kRoughnessTolerance ||
           std::abs(sample[kSurfaceMetalness] - metalness) > kMetalnessTolerance;
  });
  if (static_cast<float>(samples.size()) < least) return std::nullopt;
  // The shinier quartile, not the extreme: that would be the edge of a flake.
  constexpr float kShiny = 0.75F;
  return Ground{{{of_channel(kAlbedo, kShiny), of_channel(kAlbedo + 1, kShiny), of_channel(kAlbedo + 2, kShiny)},
                 of_channel(kSurfaceRoughness, 1 - kShiny),
                 of_channel(kSurfaceMetalness, kShiny)},
                {x, y, normal_z(x, y)},
                1.5F * quantile(samples, kShiny, stray)};
}

float shine(const Finish& finish) {
  return std::lerp(kDielectricF0, luminance(finish.colour), finish.metalness) /
         std::pow(std::max(finish.roughness, kLeastRoughness), 4.F);
}

// Where the samples of a cell lie: off any grid, by Roberts's R2 sequence, so that a ripple cannot hide between them.
Point sample_pixel(const Rect& cell, int sample, size_t serial) {
  const auto along = [&](int first, int length, int step, double rate) {
    const double shift = std::fmod(static_cast<double>(serial) * rate, 1.0);
    return first + static_cast<int>((step + shift) * length / kSamplesPerSide);
  };
  return {along(cell.x0, cell.width(), sample % kSamplesPerSide, 0.7548776662),
          along(cell.y0, cell.height(), sample / kSamplesPerSide, 0.5698402910)};
}

}  // namespace

GroundMap::GroundMap(const Material& material, const Filtering& filtering, const Blending& blending,
                     const Camera& camera, const Finish& pigment)
    : cell_pixels_(std::max(kLeastCellPixels, static_cast<int>(std::lround(kCellMm / camera.mm_per_pixel())))),
      cells_(camera.pixels().coarsened(cell_pixels_)) {
  SurfacePoints points;
  Buffer<size_t> starts = {0};
  for (int y = cells_.y0; y < cells_.y1; ++y) {
    for (int x = cells_.x0; x < cells_.x1; ++x) {
      const Rect cell = Rect{x * cell_pixels_, y * cell_pixels_, (x + 1) * cell_pixels_, (y + 1) * cell_pixels_};
      const Rect part = cell & camera.pixels();
      for (int sample = 0; sample < kSamplesPerSide * kSamplesPerSide; ++sample) {
        const Point at = sample_pixel(part, sample, starts.size() * kSamplesPerSide * kSamplesPerSide + sample);
        if (camera.measures(at.x, at.y)) points.push_back(camera.trace({at.x + 0.5, at.y + 0.5}));
      }
      starts.push_back(points.size());
    }
  }
  const GBuffer seen = survey_surface(material, filtering, blending, camera, std::move(points));

  // A cell takes the shiniest ground of the areas that hold it, so that foil is foil up to its edge.
  Buffer<std::optional<Ground>> shiniest(cells_.area());
  std::vector<Sample> samples;
  for (int top = cells_.y0; top <= std::max(cells_.y0, cells_.y1 - kAreaCells); ++top) {
    for (int left = cells_.x0; left <= std::max(cells_.x0, cells_.x1 - kAreaCells); ++left) {
      const Rect area = Rect{left, top, left + kAreaCells, top + kAreaCells} & cells_;
      samples.clear();
      for (int y = area.y0; y < area.y1; ++y) {
        for (size_t i = starts[cells_.index(area.x0, y)]; i < starts[cells_.index(area.x1, y)]; ++i) {
          std::ranges::transform(seen.planes, samples.emplace_back().begin(),
                                 [i](const Plane& plane) { return plane.row(0)[i]; });
        }
      }
      const std::optional<Ground> ground = find_ground(samples);
      for (int cell = 0; ground && cell < static_cast<int>(area.area()); ++cell) {
        std::optional<Ground>& own = shiniest[cells_.index(left + cell % area.width(), top + cell / area.width())];
        if (!own || shine(ground->finish) > shine(own->finish)) own = ground;
      }
    }
  }
  for (const std::optional<Ground>& ground : shiniest) grounds_.push_back(ground.value_or(Ground{pigment}));
}

const Ground& GroundMap::at(int x, int y) const {
  return grounds_[cells_.index(std::clamp(floor_divide(x, cell_pixels_), cells_.x0, cells_.x1 - 1),
                               std::clamp(floor_divide(y, cell_pixels_), cells_.y0, cells_.y1 - 1))];
}

}  // namespace glint
