#include "sim/render/threshold/smooth_ground.h"

#include <cmath>

#include "sim/core/parallel.h"

namespace glint {
namespace {

// An area is 3 × 3 cells. Half of that is larger than a sequin of 6 mm, which so never passes for foil.
constexpr double kCellMm = 4;
constexpr int kLeastCellPixels = 6;
constexpr int kAreaCells = 3;
constexpr int kSamplesPerSide = 3;
constexpr int kCellSamples = kSamplesPerSide * kSamplesPerSide;
constexpr int kMostAreaSamples = kAreaCells * kAreaCells * kCellSamples;

// How far from the area's median a sample may be, and still be the same surface. The lean is sin 6°.
constexpr float kLeanTolerance = 0.105F;
constexpr float kRoughnessTolerance = 0.1F;
constexpr float kMetalnessTolerance = 0.03F;  // foil is metal all over, but averaged flakes vary
// A surface that leans may be one large flake, so it must fill nearly all of the area.
constexpr float kLeastFlatShare = 0.5F;
constexpr float kLeastLeaningShare = 0.9F;

using Sample = std::array<float, kSurfaceChannelCount>;

struct CellSamples {
  std::array<Sample, kCellSamples> samples;
  int count = 0;
};

// Selects by counting, which has no branch to guess wrong. On a smooth surface, most values are the one that is wanted.
template <class Value>
float quantile(std::span<const Sample> samples, float share, const Value& value_of) {
  std::array<float, kMostAreaSamples> values{};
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
  const float roughness = std::max(finish.roughness, kLeastRoughness);
  return luminance(finish.f0()) / (roughness * roughness * roughness * roughness);
}

// Where the samples of a cell lie: off any grid, by Roberts's R2 sequence, so that a ripple cannot hide between them.
Point sample_pixel(const Rect& cell, int sample, size_t serial) {
  const auto along = [&](int first, int length, int step, double rate) {
    const double turns = static_cast<double>(serial) * rate;
    const double shift = turns - std::floor(turns);
    return first + static_cast<int>((step + shift) * length / kSamplesPerSide);
  };
  return {along(cell.x0, cell.width(), sample % kSamplesPerSide, 0.7548776662),
          along(cell.y0, cell.height(), sample / kSamplesPerSide, 0.5698402910)};
}

// What a camera sees, cell by cell.
struct Survey {
  const Material& material;
  const Filtering& filtering;
  const Blending& blending;
  const Camera& camera;
  int cell_pixels;
  Rect cells;
  Buffer<CellSamples> seen = Buffer<CellSamples>(cells.area());

  Rect pixels_of(const Rect& part) const {
    return Rect{part.x0 * cell_pixels, part.y0 * cell_pixels, part.x1 * cell_pixels, part.y1 * cell_pixels} &
           camera.pixels();
  }

  void sample(const Rect& part) {
    SurfacePoints points;
    Buffer<size_t> owners;
    for (int y = part.y0; y < part.y1; ++y) {
      for (int x = part.x0; x < part.x1; ++x) {
        for (int i = 0; i < kCellSamples; ++i) {
          const Point at = sample_pixel(pixels_of({x, y, x + 1, y + 1}), i, (cells.index(x, y) + 1) * kCellSamples + i);
          if (!camera.measures(at.x, at.y)) continue;
          points.push_back(camera.trace({at.x + 0.5, at.y + 0.5}));
          owners.push_back(cells.index(x, y));
        }
      }
    }
    const GBuffer surface = survey_surface(material, filtering, blending, camera, pixels_of(part), std::move(points));
    for (size_t i = 0; i < owners.size(); ++i) {
      CellSamples& own = seen[owners[i]];
      std::ranges::transform(surface.planes, own.samples[own.count++].begin(),
                             [i](const Plane& plane) { return plane.row(0)[i]; });
    }
  }

  // A few cells at a time, as their texels may have to be drawn.
  void sample_all() {
    constexpr double kTexelsAtOnce = 20000;
    const double texel_mm = filtering.nearest ? material.window.texel_side_mm(material.size) : camera.mm_per_pixel();
    const double cell_texels = std::pow(cell_pixels * camera.mm_per_pixel() / texel_mm, 2);
    const int at_once = 1 + static_cast<int>(std::min(1e6, kTexelsAtOnce / cell_texels));
    const std::vector<Rect> parts = split_evenly(cells, {at_once, std::max(1, at_once / cells.width())});
    parallel_for(parts.size(), [&](size_t part) { sample(parts[part]); });
  }

  // Of the area that starts at each of `corners`.
  Buffer<std::optional<Ground>> grounds(const Rect& corners) const {
    Buffer<std::optional<Ground>> found(corners.area());
    parallel_for(corners.height(), [&](size_t row) {
      const int top = corners.y0 + static_cast<int>(row);
      std::vector<Sample> samples;
      for (int left = corners.x0; left < corners.x1; ++left) {
        const Rect area = Rect{left, top, left + kAreaCells, top + kAreaCells} & cells;
        samples.clear();
        for (int y = area.y0; y < area.y1; ++y) {
          for (const CellSamples& cell : std::span(seen).subspan(cells.index(area.x0, y), area.width()))
            samples.insert(samples.end(), cell.samples.begin(), cell.samples.begin() + cell.count);
        }
        found[corners.index(left, top)] = find_ground(samples);
      }
    });
    return found;
  }
};

}  // namespace

GroundMap::GroundMap(const Material& material, const Filtering& filtering, const Blending& blending,
                     const Camera& camera, const Finish& pigment)
    : cell_pixels_(std::max(kLeastCellPixels, static_cast<int>(std::lround(kCellMm / camera.mm_per_pixel())))),
      cells_(camera.pixels().coarsened(cell_pixels_)) {
  Survey survey = {material, filtering, blending, camera, cell_pixels_, cells_};
  survey.sample_all();
  const Rect corners = {cells_.x0, cells_.y0, std::max(cells_.x0, cells_.x1 - kAreaCells) + 1,
                        std::max(cells_.y0, cells_.y1 - kAreaCells) + 1};
  const Buffer<std::optional<Ground>> of_area = survey.grounds(corners);
  // A cell takes the shiniest ground of the areas that hold it, so that foil is foil up to its edge.
  for (int y = cells_.y0; y < cells_.y1; ++y) {
    for (int x = cells_.x0; x < cells_.x1; ++x) {
      const Rect areas = Rect{x + 1 - kAreaCells, y + 1 - kAreaCells, x + 1, y + 1} & corners;
      const Ground* shiniest = nullptr;
      for (int top = areas.y0; top < areas.y1; ++top) {
        for (const std::optional<Ground>& ground :
             std::span(of_area).subspan(corners.index(areas.x0, top), areas.width())) {
          if (ground && (shiniest == nullptr || shine(ground->finish) > shine(shiniest->finish))) shiniest = &*ground;
        }
      }
      grounds_.push_back(shiniest != nullptr ? *shiniest : Ground{pigment});
    }
  }
}

const Ground& GroundMap::at(int x, int y) const {
  return grounds_[cells_.index(std::clamp(floor_divide(x, cell_pixels_), cells_.x0, cells_.x1 - 1),
                               std::clamp(floor_divide(y, cell_pixels_), cells_.y0, cells_.y1 - 1))];
}

}  // namespace glint
