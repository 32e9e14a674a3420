// How many pixels sparkle, in what groups, and how steadily.
#include <atomic>
#include <bit>
#include <cmath>
#include <mutex>
#include <tuple>

#include "sim/metrics/metrics.h"
#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/sparkles.h"
#include "sim/support/parallel.h"
#include "sim/texture/median.h"

namespace glintsim {
namespace {

// By the bits of a byte: the baseline instruction set has no instruction for it.
int count_frames(uint32_t frames) {
  static constexpr auto kBits = [] {
    std::array<uint8_t, 256> bits{};
    for (unsigned byte = 0; byte < bits.size(); ++byte) bits[byte] = std::popcount(byte);
    return bits;
  }();
  return kBits[frames & 255] + kBits[frames >> 8];
}

struct Counts {
  std::atomic<size_t> pixels;
  std::atomic<size_t> before;  // over lights and frames
  std::atomic<size_t> after;
  std::atomic<size_t> sometimes;  // over lights
  std::atomic<size_t> always;
  std::atomic<size_t> groups;

  void add(std::span<const Sparkle> sparkles, int frame_count) {
    std::array<size_t, 4> sums{};
    for (const Sparkle& sparkle : sparkles) {
      const int frames = count_frames(sparkle.after());
      sums[0] += count_frames(sparkle.before());
      sums[1] += frames;
      sums[2] += frames > 0 ? 1 : 0;
      sums[3] += frames == frame_count ? 1 : 0;
    }
    before += sums[0];
    after += sums[1];
    sometimes += sums[2];
    always += sums[3];
  }
};

size_t count_groups(std::vector<Sparkle>& of_one_light, int frame_count) {
  std::ranges::sort(of_one_light, {},
                    [](const Sparkle& sparkle) { return std::tuple(sparkle.pixel.y, sparkle.pixel.x); });
  size_t groups = 0;
  std::vector<Point> points;
  for (int frame = 0; frame < frame_count; ++frame) {
    points.clear();
    for (const Sparkle& sparkle : of_one_light) {
      if ((sparkle.frames & Sparkle::after_bit(frame)) != 0) points.push_back(sparkle.pixel);
    }
    groups += find_groups(points).count;
  }
  return groups;
}

// Groups cross tiles, so they need all of a light's sparkles at once: `kept` has a list for each light, or none.
void count_tiles(const Shot& shot, const Camera& camera, std::span<const Light> lights,
                 std::span<std::vector<Sparkle>> kept, Counts& counts) {
  const std::vector<Rect> tiles = shot.tiles(camera);
  std::mutex keeping;
  parallel_for(tiles.size(), [&](size_t index) {
    const MeasuredPixels measured(camera, tiles[index]);
    if (measured.count() == 0) return;
    counts.pixels += measured.count() * lights.size();
    const std::vector<GBuffer> cycle = render_cycle(shot, camera, tiles[index]);
    for (size_t first = 0; first < lights.size(); first += kLightsPerPass) {
      const auto take = [&](std::vector<Sparkle>& found) {
        if (measured.count() < tiles[index].area()) {
          std::erase_if(found,
                        [&](const Sparkle& sparkle) { return !measured.holds(sparkle.pixel.x, sparkle.pixel.y); });
        }
        counts.add(found, static_cast<int>(cycle.size()));
        if (kept.empty()) return;
        const std::scoped_lock lock(keeping);
        for (const Sparkle& sparkle : found) {
          if (sparkle.after() != 0) kept[first + sparkle.light].push_back(sparkle);
        }
      };
      find_sparkles(shot, cycle, tiles[index], lights.subspan(first, std::min(kLightsPerPass, lights.size() - first)),
                    take);
    }
  });
}

void measure_sparkle(const Shot& shot, MetricNames names, Figures& figures) {
  const Camera camera = shot.camera();
  const std::span<const Light> lights = shot.scene.lights;
  const auto frame_count = static_cast<int>(shot.jitter().size());
  Counts counts;
  if (wants(names, "sparkles_per_cm2") || wants(names, "sparkle_width_mm")) {
    for (size_t first = 0; first < lights.size(); first += kLightsPerPass) {
      std::vector<std::vector<Sparkle>> kept(std::min(kLightsPerPass, lights.size() - first));
      count_tiles(shot, camera, lights.subspan(first, kept.size()), kept, counts);
      parallel_for(kept.size(), [&](size_t light) { counts.groups += count_groups(kept[light], frame_count); });
    }
  } else {
    count_tiles(shot, camera, lights, {}, counts);
  }
  require_pixels(shot, counts.pixels);
  const auto real = [](size_t count) { return static_cast<double>(count); };
  const double samples = real(counts.pixels) * frame_count;
  figures["sparkle_pct"] = 100 * real(counts.after) / samples;
  figures["sparkle_before_pct"] = 100 * real(counts.before) / samples;
  figures["flicker_pct"] = 100 * share_of(real(counts.sometimes - counts.always), real(counts.sometimes));
  figures["sparkles_per_cm2"] = 100 * real(counts.groups) / (samples * camera.pixel_area_mm2());
  figures["sparkle_width_mm"] =
      2 * std::sqrt(share_of(real(counts.after), real(counts.groups)) * camera.pixel_area_mm2() / kPi);
}

constexpr std::array<std::string_view, 5> kNames = {"sparkle_pct", "sparkle_before_pct", "flicker_pct",
                                                    "sparkles_per_cm2", "sparkle_width_mm"};

}  // namespace

extern const MetricFamily kSparkleMetrics = {kNames, measure_sparkle, plan_tiles};

}  // namespace glintsim
