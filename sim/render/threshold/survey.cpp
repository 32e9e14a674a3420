#include "sim/render/threshold/survey.h"

#include <cmath>

#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr double kCellMm = 4;
constexpr int kLeastCellPixels = 6;

// Where the samples of a cell lie: off any grid, so that a ripple cannot hide between them.
Point sample_pixel(const Rect& cell, int sample, int per_side, size_t serial) {
  const auto along = [&](int first, int length, int step, double rate) {
    const double turns = static_cast<double>(serial) * rate;
    const double shift = turns - std::floor(turns);
    return first + static_cast<int>((step + shift) * length / per_side);
  };
  return {along(cell.x0, cell.width(), sample % per_side, kR2Steps[0]),
          along(cell.y0, cell.height(), sample / per_side, kR2Steps[1])};
}

}  // namespace

Survey::Survey(const Material& material, const Filtering& filtering, const Blending& blending, const Camera& camera,
               int samples_per_side, const Vec2& place)
    : pixels_(camera.pixels()),
      cell_pixels_(std::max(kLeastCellPixels, static_cast<int>(std::lround(kCellMm / camera.mm_per_pixel())))),
      samples_per_side_(samples_per_side),
      cells_(pixels_.coarsened(cell_pixels_)),
      seen_(cells_.area()) {
  const int cell_samples = samples_per_side_ * samples_per_side_;
  const auto sample = [&](const Rect& part) {
    SurfacePoints points;
    Buffer<std::pair<size_t, Point>> owners;
    for (int y = part.y0; y < part.y1; ++y) {
      for (int x = part.x0; x < part.x1; ++x) {
        for (int i = 0; i < cell_samples; ++i) {
          const Point at = sample_pixel(pixels_of({x, y, x + 1, y + 1}), i, samples_per_side_,
                                        (cells_.index(x, y) + 1) * cell_samples + i);
          if (!camera.measures(at.x, at.y)) continue;
          points.push_back(camera.trace({at.x + place[0], at.y + place[1]}));
          owners.emplace_back(cells_.index(x, y), at);
        }
      }
    }
    const Rect read = pixels_of(part).grown(place == Vec2{0.5, 0.5} ? 0 : 1);
    const GBuffer surface = survey_surface(material, filtering, blending, camera, read, std::move(points));
    for (size_t i = 0; i < owners.size(); ++i) {
      auto& own = seen_[owners[i].first];
      own.reserve(cell_samples);
      std::ranges::transform(surface.planes, own.emplace_back(Sample(), owners[i].second).first.begin(),
                             [i](const Plane& plane) { return plane.row(0)[i]; });
    }
  };
  // A few cells at a time, as their texels may have to be drawn.
  constexpr double kTexelsAtOnce = 20000;
  const double texel_mm = std::max(material.window.texel_side_mm(material.size),
                                   filtering.nearest ? 0 : camera.mm_per_pixel() * std::exp2(filtering.lod_bias));
  const double cell_texels = std::pow(cell_pixels_ * camera.mm_per_pixel() / texel_mm, 2);
  const int at_once = 1 + static_cast<int>(std::min(1e6, kTexelsAtOnce / cell_texels));
  const std::vector<Rect> parts = split_evenly(cells_, {at_once, std::max(1, at_once / cells_.width())});
  parallel_for(parts.size(), [&](size_t part) { sample(parts[part]); });
}

Point Survey::cell_of(int x, int y) const {
  return {std::clamp(floor_divide(x, cell_pixels_), cells_.x0, cells_.x1 - 1),
          std::clamp(floor_divide(y, cell_pixels_), cells_.y0, cells_.y1 - 1)};
}

Rect Survey::pixels_of(const Rect& cells) const {
  return Rect{cells.x0 * cell_pixels_, cells.y0 * cell_pixels_, cells.x1 * cell_pixels_, cells.y1 * cell_pixels_} &
         pixels_;
}

Rect Survey::areas_near(const Rect& cells) const {
  const Rect all = {cells_.x0, cells_.y0, std::max(cells_.x0, cells_.x1 - kAreaCells) + 1,
                    std::max(cells_.y0, cells_.y1 - kAreaCells) + 1};
  return Rect{cells.x0 + 1 - kAreaCells, cells.y0 + 1 - kAreaCells, cells.x1, cells.y1}.grown(1) & all;
}

Rect Survey::cells_of(const Rect& areas) const {
  return Rect{areas.x0, areas.y0, areas.x1 - 1 + kAreaCells, areas.y1 - 1 + kAreaCells} & cells_;
}

std::optional<SurfacePoint> trace_block(const Camera& camera, Point block, int step) {
  const auto [x, y] = block;
  std::optional<SurfacePoint> point = camera.trace({(x + 0.5) * step, (y + 0.5) * step});
  for (int corner = 0; !point && corner < 4; ++corner)
    point = camera.trace({x * step + 0.5 + (corner & 1) * (step - 1), y * step + 0.5 + (corner >> 1) * (step - 1)});
  return point;
}

void lay_sample(const Survey::Sample& sample, const SurfacePoint& point, Point at, GBuffer& surface) {
  surface.set_geometry(at.x, at.y, point);
  for (int channel = kSurfaceRoughness; channel < kSurfaceChannelCount; ++channel)
    surface.planes[channel](at.x, at.y) = sample[channel];
  for (int axis = 0; axis < 3; ++axis) {
    float sum = 0;
    for (int own = 0; own < 3; ++own) sum += sample[own] * static_cast<float>(point.frame[own][axis]);
    surface.planes[axis](at.x, at.y) = sum;
  }
}

GBuffer blank_surface(const Rect& rect, const Camera& camera) {
  GBuffer surface = GBuffer::over(rect, camera);
  surface.slack_radians.emplace(rect, 0.F);
  for (const std::span<Plane> planes :
       {std::span<Plane>(surface.planes), std::span(surface.smooth_normal), std::span(surface.position_mm)}) {
    for (Plane& plane : planes) plane.fill(rect, 0);
  }
  return surface;
}

}  // namespace glint
