#include "sim/render/threshold/broad_light.h"

#include <cmath>
#include <numeric>
#include <ranges>

#include "sim/shading/light_pass.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

// A sparkle must pass so many times the mean light about it, with each sample held to so many times the median so that
// sparkles do not raise it. A blur hardly changes that mean, so it is the same for a chain and for its truth.
constexpr double kMargin = 1.3;
constexpr float kMostTimesMedian = 2;
// Glitter has dark gaps between its flakes, however dense it is. A sheen with none is only mottled, and needs a wider
// margin. That comes in as the darkest quarter rises between these shares of the mean.
constexpr double kMeltedMargin = 2;
constexpr Vec2 kMeltingShares = {0.3, 0.7};
constexpr double kBlockMm = 1;
constexpr SurfacePoint kFacing = {{}, {}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

Rect sample_rect(const Survey& survey, const Rect& places) {
  return {places.x0 * survey.area_samples(), places.y0, places.x1 * survey.area_samples(), places.y1};
}

// Returns how many there are.
int lay_area(const Survey& survey, Point area, const SurfacePoint& point, Point place, GBuffer& samples) {
  int count = 0;
  survey.for_each_sample(area, [&](const Survey::Sample& sample, Point /*pixel*/) {
    lay_sample(sample, point, {place.x * survey.area_samples() + count++, place.y}, samples);
  });
  return count;
}

Plane read_samples(const Survey& survey, const Rect& areas, const Image& picture) {
  Plane luminances(sample_rect(survey, areas));
  areas.for_each([&](int x, int y) {
    float* next = luminances.at(x * survey.area_samples(), y);
    survey.for_each_sample({x, y}, [&](const Survey::Sample& /*sample*/, Point pixel) {
      const RgbIn colour = picture.in(pixel.x, pixel.y);
      *next++ = luminance({*colour[0], *colour[1], *colour[2]});
    });
  });
  return luminances;
}

// Of one area's samples, less the bare pigment's luminance: that is a gap too, however light it is.
struct Spread {
  double mean = 0;
  double gaps = 0;  // the mean of its darkest quarter

  float limit(float pigment) const {
    if (mean <= 0) return 0;
    const auto [first, last] = kMeltingShares;
    const double melted = std::clamp((gaps / mean - first) / (last - first), 0.0, 1.0);
    return pigment + static_cast<float>(std::lerp(kMargin, kMeltedMargin, melted) * mean);
  }
};

Buffer<Spread> find_spreads(Plane luminances, float pigment, const Rect& places, std::span<const int> counts) {
  Buffer<Spread> spreads(places.area());
  places.for_each([&](int x, int y) {
    const std::span own(luminances.at(x * (luminances.rect().width() / places.width()), y), counts[places.index(x, y)]);
    if (own.size() < Survey::kLeastAreaSamples) return;
    for (float& luminance : own) luminance = std::max(0.F, luminance - pigment);
    if (std::ranges::count(own, 0.F) > std::ssize(own) / 2) return;  // a median of 0 holds all to 0
    const auto median = own.begin() + std::ssize(own) / 2;
    const auto quartile = own.begin() + std::ssize(own) / 4;
    std::ranges::nth_element(own, median);
    std::nth_element(own.begin(), quartile, median);
    const auto add = [most = kMostTimesMedian * *median](double sum, float one) { return sum + std::min(one, most); };
    const auto mean_up_to = [&](auto end) {
      return std::accumulate(own.begin(), end, 0.0, add) / static_cast<double>(end - own.begin());
    };
    spreads[places.index(x, y)] = {mean_up_to(own.end()), mean_up_to(quartile)};
  });
  return spreads;
}

Plane find_limits(std::span<const Spread> spreads, const Rect& places, float pigment) {
  Plane limits(places);
  places.for_each([&](int x, int y) { limits(x, y) = spreads[places.index(x, y)].limit(pigment); });
  return limits;
}

Plane mean_luminance(std::span<const GBuffer> samples, const BroadLight::Luminance& light) {
  Plane mean = light(samples[0]);
  for (size_t i = 1; i < samples.size(); ++i) {
    const auto add = [share = 1 / static_cast<float>(i + 1)](float sum, float one) {
      return sum + share * (one - sum);
    };
    mean = map_planes(mean.rect(), add, mean, light(samples[i]));
  }
  return mean;
}

// Each area weighs as its mean squared. So a sheen is one up to its edge, as if the brightest area were taken, but
// without that one's noise.
float limit_near(const Survey& survey, Point cell, const Rect& areas, std::span<const Spread> spreads, float pigment) {
  Spread sum;
  double weights = 0;
  survey.areas_near({cell.x, cell.y, cell.x + 1, cell.y + 1}).for_each([&](int x, int y) {
    const auto [mean, gaps] = spreads[areas.index(x, y)];
    const double weight = mean * mean;
    sum = {sum.mean + weight * mean, sum.gaps + weight * gaps};
    weights += weight;
  });
  return weights > 0 ? Spread{sum.mean / weights, sum.gaps / weights}.limit(pigment) : 0;
}

Point brightest_area_near(const Survey& survey, Point cell, const Plane& limits) {
  const Rect areas = survey.areas_near({cell.x, cell.y, cell.x + 1, cell.y + 1});
  Point best = {areas.x0, areas.y0};
  areas.for_each([&](int x, int y) { best = limits(x, y) > limits(best.x, best.y) ? Point{x, y} : best; });
  return best;
}

}  // namespace

Plane most_sheen_limits(Surveys surveys, const Lighting& lighting, float pigment) {
  const Rect areas = surveys[0].areas_near(surveys[0].cells());
  std::vector<GBuffer> samples(surveys.size());
  Buffer<int> counts(areas.area());
  for (auto [survey, laid] : std::views::zip(surveys, samples)) {
    for (Plane& plane : laid.planes) plane = Plane(sample_rect(survey, areas), 0);
    laid.slack_radians.emplace(laid.rect(), kPi / 2);
    areas.for_each([&](int x, int y) { counts[areas.index(x, y)] = lay_area(survey, {x, y}, kFacing, {x, y}, laid); });
  }
  const auto from_the_front = [&](const GBuffer& laid) {
    return LightPass(lighting, {}, laid, {}, {}).shade(laid.rect()).luminance();
  };
  return find_limits(find_spreads(mean_luminance(samples, from_the_front), pigment, areas, counts), areas, pigment);
}

BroadLight::BroadLight(Surveys surveys, const Camera& camera, const Rect& pixels, const Plane& most, float least_wanted)
    : survey_(surveys[0]),
      flat_(camera.flat()),
      step_(2 * std::max(1, static_cast<int>(std::lround(kBlockMm / 2 / camera.mm_per_pixel())))) {
  const Point first = survey_.cell_of(pixels.x0, pixels.y0);
  const Point last = survey_.cell_of(pixels.x1 - 1, pixels.y1 - 1);
  cells_ = {first.x, first.y, last.x + 1, last.y + 1};
  places_ = flat_ ? survey_.areas_near(cells_) : pixels.coarsened(step_);
  counts_.resize(places_.area());
  places_.for_each([&](int x, int y) {
    const Point area = flat_ ? Point{x, y} : brightest_area_near(survey_, survey_.cell_of(x * step_, y * step_), most);
    if (!flat_ && most(area.x, area.y) < least_wanted) return;
    const std::optional<SurfacePoint> point = flat_ ? kFacing : trace_block(camera, {x, y}, step_);
    if (!point) return;
    while (samples_.size() < surveys.size()) samples_.push_back(blank_surface(sample_rect(survey_, places_), camera));
    for (auto [survey, laid] : std::views::zip(surveys, samples_)) {
      counts_[places_.index(x, y)] = lay_area(survey, area, *point, {x, y}, laid);
      laid.slack_radians.value().fill(sample_rect(survey, {x, y, x + 1, y + 1}),
                                      static_cast<float>(point->turn_per_pixel * step_ / 2));
    }
  });
}

Plane BroadLight::under(const Luminance& light, float pigment, const Image* picture) const {
  if (samples_.empty()) return {places_, 0};
  const Buffer<Spread> spreads = find_spreads(
      flat_ && picture != nullptr ? read_samples(survey_, places_, *picture) : mean_luminance(samples_, light), pigment,
      places_, counts_);
  if (!flat_) return find_limits(spreads, places_, pigment);
  Plane of_cells(cells_);
  cells_.for_each([&](int x, int y) { of_cells(x, y) = limit_near(survey_, {x, y}, places_, spreads, pigment); });
  return of_cells;
}

Point BroadLight::place_of(int x, int y) const {
  return flat_ ? survey_.cell_of(x, y) : Point{floor_divide(x, step_), floor_divide(y, step_)};
}

}  // namespace glint
