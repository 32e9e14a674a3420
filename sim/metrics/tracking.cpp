// Follows each flake of the level-0 mask through a sweep of lights.
#include <cmath>
#include <numeric>

#include "sim/core/error.h"
#include "sim/core/parallel.h"
#include "sim/metrics/whole_picture.h"
#include "sim/texture/flake_texels.h"
#include "sim/texture/median.h"

namespace glint {
namespace {

constexpr double kInsetUv = 0.006;
constexpr std::array kRingsDeg = {10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0};
constexpr int kPerRing = 24;
constexpr double kFlashTimesBase = 5;
constexpr int kBase = -1;

Renderer inset(const Renderer& whole) {
  if (whole.region_uv().image) return whole;  // an image has no edge to keep clear of
  const Box box = whole.region_uv().box.grown(-kInsetUv);
  if (std::ranges::min(box.extent()) <= 0) {
    throw InputError("flake tracking insets the region by {} UV, which leaves nothing; make it larger", kInsetUv);
  }
  return whole.within({box});
}

// The flake of each level-0 texel that lies wholly in the region.
struct FlakeMap {
  Rect rect;
  Buffer<int> owner;
  int count = 0;
};

FlakeMap find_flakes(const Renderer& renderer, Figures& figures) {
  const Material& material = renderer.material();
  const Rect rect = material.window.texels(renderer.region_uv().box, material.size).grown(-1) & Rect::of(material.size);
  const FlakeTexels texels(material, 0, rect);
  const Groups groups = find_groups(texels.points);
  const Buffer<int> sizes = groups.sizes();
  FlakeMap map{rect, Buffer<int>(rect.area(), kBase)};
  Buffer<int> flake_of_group(groups.count);
  std::ranges::transform(sizes, flake_of_group.begin(), [&](int size) { return size >= 2 ? map.count++ : kBase; });
  Buffer<float> tilts_deg;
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
  Buffer<std::pair<Point, int>> pixels;
  Buffer<int> counts;

  FlakePixels(const Renderer& renderer, const WholePicture& image, const FlakeMap& map) : counts(map.count) {
    const Size size = renderer.material().size;
    image.measured().for_each([&](int x, int y) {
      const std::optional<SurfacePoint> point = renderer.camera().trace({x + 0.5, y + 0.5});
      if (!point) return;
      const Vec2 at = renderer.material().window.to_texture(point->uv);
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

Response respond(const WholePicture& image, const FlakePixels& owned, const Direction& light) {
  const Plane luminance = image.averaged(light, Stage::kLit);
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

void measure_flashes(const WholePicture& image, const FlakePixels& owned, Figures& figures) {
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

double flashing_pixels_pct(const WholePicture& image) {
  const std::vector<Light> lights = light_rings(kRingsDeg, kPerRing / 6);
  std::vector<double> shares(lights.size());
  parallel_for(lights.size(), [&](size_t i) {
    shares[i] =
        image.pct_above(lights[i].from, kFlashTimesBase * image.mean(image.averaged(lights[i].from, Stage::kLit)));
  });
  return std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());
}

void measure_tracking(const Renderer& whole, MetricNames names, Figures& figures) {
  const Renderer renderer = inset(whole);
  const FlakeMap map = find_flakes(renderer, figures);
  const auto done = [&] {
    return std::ranges::all_of(names, [&](const auto& name) { return figures.contains(name); });
  };
  if (done()) return;
  const WholePicture image(renderer);
  if (wants(names, "flashing_pixels_pct")) figures["flashing_pixels_pct"] = flashing_pixels_pct(image);
  if (!done()) measure_flashes(image, FlakePixels(renderer, image, map), figures);
}

void add_tracking_needs(const Renderer& whole, TexelNeeds& needs) {
  const Renderer renderer = inset(whole);
  needs.add(0, renderer.material().window.texels(renderer.region_uv().box, renderer.material().size));
  renderer.add_needs(renderer.camera().pixels(), needs);
}

}  // namespace

extern const MetricPass kTrackingPass = {measure_tracking, add_tracking_needs};

}  // namespace glint
