// Follows each flake of the level-0 mask through a sweep of lights.
#include <cmath>
#include <numeric>

#include "sim/metrics/metrics.h"
#include "sim/metrics/still_image.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"
#include "sim/texture/flake_texels.h"
#include "sim/texture/median.h"

namespace glintsim {
namespace {

constexpr double kInsetUv = 0.006;
constexpr std::array kRingsDeg = {10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0};
constexpr int kPerRing = 24;
constexpr double kFlashTimesBase = 5;
constexpr int kBase = -1;

Shot inset(const Shot& shot) {
  Shot inner = shot;
  if (shot.region_uv.image) return inner;  // an image has no edge to keep clear of
  inner.region_uv.box = shot.region_uv.box.grown(-kInsetUv);
  if (std::ranges::min(inner.region_uv.box.extent()) <= 0) {
    throw InputError("flake tracking insets the region by {} UV, which leaves nothing; make it larger", kInsetUv);
  }
  return inner;
}

// The flake of each level-0 texel that lies wholly in the region.
struct FlakeMap {
  Rect rect;
  std::vector<int> owner;
  int count = 0;
};

FlakeMap find_flakes(const Shot& shot, Figures& figures) {
  const Material& material = shot.material;
  const Rect rect = material.window.texels(shot.region_uv.box, material.size).grown(-1) & Rect::of(material.size);
  const FlakeTexels texels(material, 0, rect);
  const Groups groups = find_groups(texels.points);
  const std::vector<int> sizes = groups.sizes();
  FlakeMap map{rect, std::vector<int>(rect.area(), kBase)};
  std::vector<int> flake_of_group(groups.count);
  std::ranges::transform(sizes, flake_of_group.begin(), [&](int size) { return size >= 2 ? map.count++ : kBase; });
  std::vector<float> tilts_deg;
  double faded = 0;
  for (size_t i = 0; i < texels.points.size(); ++i) {
    const auto [x, y] = texels.points[i];
    const int flake = map.owner[rect.index(x, y)] = flake_of_group[groups.of_point[i]];
    if (flake == kBase) continue;
    tilts_deg.push_back(texels.tilt_deg(x, y));
    faded += texels.fades(x, y) ? 1 : 0;
  }
  figures["flakes"] = map.count;
  figures["faded_pct"] = 100 * share_of(faded, static_cast<double>(tilts_deg.size()));
  figures["tilt_median_deg"] = median(std::move(tilts_deg));
  return map;
}

// The measured pixels that show a flake.
struct FlakePixels {
  std::vector<std::pair<Point, int>> pixels;
  std::vector<int> counts;

  FlakePixels(const Shot& shot, const StillImage& image, const FlakeMap& map) : counts(map.count) {
    const Size size = shot.material.size;
    image.measured().for_each([&](int x, int y) {
      const std::optional<SurfacePoint> point = image.camera().trace({x + 0.5, y + 0.5});
      if (!point) return;
      const Vec2 at = shot.material.window.to_texture(point->uv);
      const int column = wrap(static_cast<int>(std::floor(at[0] * size.width)), size.width);
      const int row = wrap(static_cast<int>(std::floor(at[1] * size.height)), size.height);
      const int flake = map.rect.holds(column, row) ? map.owner[map.rect.index(column, row)] : kBase;
      if (flake == kBase) return;
      pixels.emplace_back(Point{x, y}, flake);
      ++counts[flake];
    });
  }
};

// Mean luminances under one light.
struct Response {
  double base = 0;
  std::vector<double> flakes;

  bool flashes(size_t flake) const { return flakes[flake] > kFlashTimesBase * base; }
};

Response respond(const StillImage& image, const FlakePixels& owned, const Direction& light) {
  const Plane luminance = image.before(light);
  const auto pixel_count = static_cast<double>(image.measured().count());
  Response response{image.mean(luminance) * pixel_count, std::vector<double>(owned.counts.size())};
  for (const auto& [pixel, flake] : owned.pixels) response.flakes[flake] += luminance(pixel.x, pixel.y);
  response.base = share_of(response.base - std::reduce(response.flakes.begin(), response.flakes.end()),
                           pixel_count - static_cast<double>(owned.pixels.size()));
  for (size_t flake = 0; flake < owned.counts.size(); ++flake) {
    response.flakes[flake] = share_of(response.flakes[flake], owned.counts[flake]);
  }
  return response;
}

void measure_flashes(const StillImage& image, const FlakePixels& owned, Figures& figures) {
  struct Brightest {
    double luminance = 0;
    double ring_deg = kRingsDeg[0];
    void see(double value, double ring) { *this = value > luminance ? Brightest{value, ring} : *this; }
  };
  const size_t count = owned.counts.size();
  Brightest base;
  std::vector<Brightest> flakes(count);
  double total = 0;
  double peak = 0;
  double at_either = 0;
  double at_one = 0;
  std::vector<Response> ring(kPerRing);
  for (const double ring_deg : kRingsDeg) {
    const std::vector<Light> lights = light_rings({&ring_deg, 1}, kPerRing);
    parallel_for(kPerRing, [&](size_t step) { ring[step] = respond(image, owned, lights[step].from); });
    for (int step = 0; step < kPerRing; ++step) {
      const Response& here = ring[step];
      const Response& next = ring[(step + 1) % kPerRing];
      base.see(here.base, ring_deg);
      double flashing = 0;
      for (size_t flake = 0; flake < count; ++flake) {
        flakes[flake].see(here.flakes[flake], ring_deg);
        flashing += here.flashes(flake) ? 1 : 0;
        at_either += here.flashes(flake) || next.flashes(flake) ? 1 : 0;
        at_one += here.flashes(flake) != next.flashes(flake) ? 1 : 0;
      }
      total += flashing;
      peak = std::max(peak, flashing);
    }
  }
  const auto pct = [&](double part) { return 100 * share_of(part, static_cast<double>(count)); };
  figures["with_skin_pct"] = pct(static_cast<double>(std::ranges::count(flakes, base.ring_deg, &Brightest::ring_deg)));
  figures["flashing_mean_pct"] = pct(total / (kPerRing * kRingsDeg.size()));
  figures["flashing_peak_pct"] = pct(peak);
  figures["twinkle"] = share_of(at_one, at_either);
}

double flashing_pixels_pct(const StillImage& image) {
  const std::vector<Light> lights = light_rings(kRingsDeg, kPerRing / 6);
  std::vector<double> shares(lights.size());
  parallel_for(lights.size(), [&](size_t i) {
    shares[i] =
        image.pct_above(image.after(lights[i].from), kFlashTimesBase * image.mean(image.before(lights[i].from)));
  });
  return std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
}

void measure_tracking(const Shot& whole, MetricNames names, Figures& figures) {
  const Shot shot = inset(whole);
  const FlakeMap map = find_flakes(shot, figures);
  const auto done = [&] {
    return std::ranges::all_of(names, [&](const auto& name) { return figures.contains(name); });
  };
  if (done()) return;
  const StillImage image(shot);
  if (wants(names, "flashing_pixels_pct")) figures["flashing_pixels_pct"] = flashing_pixels_pct(image);
  if (!done()) measure_flashes(image, FlakePixels(shot, image, map), figures);
}

size_t plan_tracking(const Shot& whole, TexelNeeds& needs) {
  const Shot shot = inset(whole);
  const Rect top = shot.material.window.texels(shot.region_uv.box, shot.material.size);
  needs.add(0, top);
  return plan_whole_image(shot, needs) + top.area() * 4 * sizeof(int);
}

constexpr std::array<std::string_view, 8> kNames = {"flakes",        "faded_pct",          "tilt_median_deg",
                                                    "with_skin_pct", "flashing_mean_pct",  "flashing_peak_pct",
                                                    "twinkle",       "flashing_pixels_pct"};

}  // namespace

extern const MetricFamily kTrackingMetrics = {kNames, measure_tracking, plan_tracking};

}  // namespace glintsim
