#include "sim/render/threshold/broad_light.h"

#include <cmath>
#include <numeric>

#include "sim/shading/light_pass.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

constexpr int kSamples = Survey::kAreaSamples;
// Glitter has dark gaps between its flakes, however dense it is, and a sheen has none. With these two, flakes that
// fill whole pixels make no broad light, and those that have melted make all of theirs.
constexpr int kGapsAreOneIn = 18;
constexpr double kMostTimesGaps = 3.5;
constexpr double kBlockMm = 1;
constexpr SurfacePoint kFacing = {{}, {}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

Rect sample_rect(const Rect& places) { return {places.x0 * kSamples, places.y0, places.x1 * kSamples, places.y1}; }

// Returns how many there are.
int lay_area(const Survey& survey, Point area, const SurfacePoint& point, Point place, GBuffer& samples) {
  int count = 0;
  survey.for_each_sample(area, [&](const Survey::Sample& sample, Point /*pixel*/) {
    lay_sample(sample, point, {place.x * kSamples + count++, place.y}, samples);
  });
  return count;
}

Plane read_samples(const Survey& survey, const Rect& areas, const Image& picture) {
  Plane luminances(sample_rect(areas));
  areas.for_each([&](int x, int y) {
    float* next = luminances.at(x * kSamples, y);
    survey.for_each_sample({x, y}, [&](const Survey::Sample& /*sample*/, Point pixel) {
      const RgbIn colour = picture.in(pixel.x, pixel.y);
      *next++ = luminance({*colour[0], *colour[1], *colour[2]});
    });
  });
  return luminances;
}

// Of the samples of one area.
struct Spread {
  double mean = 0;
  double gaps = 0;  // the luminance of its darkest parts

  float level() const { return static_cast<float>(std::min(mean, kMostTimesGaps * gaps)); }
};

Buffer<Spread> find_spreads(Plane luminances, const Rect& places, std::span<const int> counts) {
  Buffer<Spread> spreads(places.area());
  places.for_each([&](int x, int y) {
    const std::span own(luminances.at(x * kSamples, y), counts[places.index(x, y)]);
    if (own.size() < Survey::kLeastAreaSamples) return;
    const double mean = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
    const auto gaps = own.begin() + std::ssize(own) / kGapsAreOneIn;
    std::ranges::nth_element(own, gaps);
    spreads[places.index(x, y)] = {mean, *gaps};
  });
  return spreads;
}

Plane find_levels(std::span<const Spread> spreads, const Rect& places) {
  Plane levels(places);
  places.for_each([&](int x, int y) { levels(x, y) = spreads[places.index(x, y)].level(); });
  return levels;
}

// The luminance of every area's samples, on a lid that faces the viewer, and how many each has.
std::pair<Plane, Buffer<int>> light_flat(const Survey& survey, const Lighting& lighting, const Direction& light,
                                         float slack_radians) {
  const Rect areas = survey.areas_near(survey.cells());
  GBuffer samples;
  for (Plane& plane : samples.planes) plane = Plane(sample_rect(areas), 0);
  samples.slack_radians.emplace(samples.rect(), slack_radians);
  Buffer<int> counts;
  areas.for_each([&](int x, int y) { counts.push_back(lay_area(survey, {x, y}, kFacing, {x, y}, samples)); });
  return {LightPass(lighting, {}, samples, {light}, {}).shade(samples.rect()).luminance(), std::move(counts)};
}

// Each area weighs as its mean squared. So a sheen is one up to its edge, as if the brightest area were taken, but
// without that one's noise.
float level_near(const Survey& survey, Point cell, const Rect& areas, std::span<const Spread> spreads) {
  Spread sum;
  double weights = 0;
  survey.areas_near({cell.x, cell.y, cell.x + 1, cell.y + 1}).for_each([&](int x, int y) {
    const auto [mean, gaps] = spreads[areas.index(x, y)];
    const double weight = mean * mean;
    sum = {sum.mean + weight * mean, sum.gaps + weight * gaps};
    weights += weight;
  });
  return weights > 0 ? sum.level() / static_cast<float>(weights) : 0;
}

Point brightest_area_near(const Survey& survey, Point cell, const Plane& levels) {
  const Rect areas = survey.areas_near({cell.x, cell.y, cell.x + 1, cell.y + 1});
  Point best = {areas.x0, areas.y0};
  areas.for_each([&](int x, int y) { best = levels(x, y) > levels(best.x, best.y) ? Point{x, y} : best; });
  return best;
}

}  // namespace

AreaFinishes::AreaFinishes(const Survey& survey, const Lighting& lighting)
    : evenness(survey.areas_near(survey.cells()), 0) {
  auto [luminances, counts] = light_flat(survey, lighting, {}, kPi / 2);
  most = find_levels(find_spreads(std::move(luminances), evenness.rect(), counts), evenness.rect());
}

void AreaFinishes::find_evenness(std::span<const Survey> surveys, const Lighting& lighting) {
  constexpr Direction kNearAHighlight = {10, 0};
  const Rect areas = evenness.rect();
  auto [sum, counts] = light_flat(surveys[0], lighting, kNearAHighlight, 0);
  for (const Survey& survey : surveys.subspan(1))
    sum = map_planes(sum.rect(), std::plus(), sum, light_flat(survey, lighting, kNearAHighlight, 0).first);
  const Buffer<Spread> spreads = find_spreads(std::move(sum), areas, counts);
  areas.for_each([&](int x, int y) {
    const auto [mean, gaps] = spreads[areas.index(x, y)];
    evenness(x, y) = mean > 0 ? static_cast<float>(gaps / mean) : 0;
  });
}

BroadLight::BroadLight(const Survey& survey, const Camera& camera, const Rect& pixels, const AreaFinishes& finishes,
                       float least_wanted)
    : survey_(survey),
      flat_(camera.flat()),
      step_(2 * std::max(1, static_cast<int>(std::lround(kBlockMm / 2 / camera.mm_per_pixel())))) {
  const Point first = survey.cell_of(pixels.x0, pixels.y0);
  const Point last = survey.cell_of(pixels.x1 - 1, pixels.y1 - 1);
  cells_ = {first.x, first.y, last.x + 1, last.y + 1};
  places_ = flat_ ? survey.areas_near(cells_) : pixels.coarsened(step_);
  counts_.resize(places_.area());
  evenness_.resize(places_.area());
  places_.for_each([&](int x, int y) {
    const Point area =
        flat_ ? Point{x, y} : brightest_area_near(survey, survey.cell_of(x * step_, y * step_), finishes.most);
    if (!flat_ && finishes.most(area.x, area.y) < least_wanted) return;
    const std::optional<SurfacePoint> point = flat_ ? kFacing : trace_block(camera, {x, y}, step_);
    if (!point) return;
    if (!samples_) samples_ = blank_surface(sample_rect(places_), camera);
    evenness_[places_.index(x, y)] = finishes.evenness(area.x, area.y);
    counts_[places_.index(x, y)] = lay_area(survey, area, *point, {x, y}, *samples_);
    samples_->slack_radians.value().fill(sample_rect({x, y, x + 1, y + 1}),
                                         static_cast<float>(point->turn_per_pixel * step_ / 2));
  });
}

Plane BroadLight::under(const Luminance& light, const Image* picture) const {
  if (!samples_) return {places_, 0};
  Buffer<Spread> spreads = find_spreads(
      flat_ && picture != nullptr ? read_samples(survey_, places_, *picture) : light(*samples_), places_, counts_);
  for (size_t i = 0; i < spreads.size(); ++i)
    spreads[i].gaps = std::max(spreads[i].gaps, evenness_[i] * spreads[i].mean);
  if (!flat_) return find_levels(spreads, places_);
  Plane of_cells(cells_);
  cells_.for_each([&](int x, int y) { of_cells(x, y) = level_near(survey_, {x, y}, places_, spreads); });
  return of_cells;
}

Point BroadLight::place_of(int x, int y) const {
  return flat_ ? survey_.cell_of(x, y) : Point{floor_divide(x, step_), floor_divide(y, step_)};
}

}  // namespace glint
