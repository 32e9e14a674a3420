#include "sim/metrics/sparkle.h"

#include <cmath>
#include <tuple>

#include "sim/core/parallel.h"
#include "sim/texture/median.h"

namespace glint {
namespace {

constexpr size_t kBlockSparkles = 4000;

double real(size_t count) { return static_cast<double>(count); }

}  // namespace

SparkleMeter::SparkleMeter(const Renderer& renderer, bool counts_groups)
    : frame_count_(static_cast<int>(renderer.frame_count())),
      pixel_area_mm2_(renderer.camera().pixel_area_mm2()),
      kept_(counts_groups ? kLightsPerPass : 0) {}

void SparkleMeter::add(std::span<const Sparkle> sparkles) {
  std::array<size_t, 4> sums{};
  for (const Sparkle& sparkle : sparkles) {
    sums[0] += sparkle.frames_before;
    sums[1] += sparkle.frames_after;
    sums[2] += sparkle.frames_after > 0 ? 1 : 0;
    sums[3] += sparkle.frames_after == frame_count_ ? 1 : 0;
  }
  before_ += sums[0];
  after_ += sums[1];
  sometimes_ += sums[2];
  always_ += sums[3];
  if (kept_.empty()) return;
  const std::scoped_lock lock(keeping_);
  for (const Sparkle& sparkle : sparkles) {
    if (sparkle.shown_in == 0) continue;
    std::vector<Buffer<Sparkle>>& blocks = kept_[sparkle.light];
    if (blocks.empty() || blocks.back().size() == kBlockSparkles) blocks.emplace_back().reserve(kBlockSparkles);
    blocks.back().push_back(sparkle);
  }
}

void SparkleMeter::see(const Still& still, const MeasuredPixels& measured, std::span<const Light> lights) {
  const auto left_out = [&](const Sparkle& sparkle) {
    const auto [x, y] = sparkle.pixel;
    return !measured.rect().holds(x, y) || !measured.holds(x, y);
  };
  const SparkleSink take = [&](std::span<Sparkle> found) {
    add(measured.count() < still.rect().area()
            ? std::span(found.begin(), std::ranges::remove_if(found, left_out).begin())
            : found);
  };
  for (size_t first = 0; first < lights.size(); first += kLightsPerPass) {
    still.find_sparkles(lights.subspan(first, std::min(kLightsPerPass, lights.size() - first)), take);
  }
}

void SparkleMeter::end_pass() {
  parallel_for(kept_.size(), [&](size_t light) {
    Buffer<Sparkle> sparkles;
    sparkles.reserve(kept_[light].size() * kBlockSparkles);
    for (const Buffer<Sparkle>& block : std::exchange(kept_[light], {})) sparkles.append_range(block);
    std::ranges::sort(sparkles, {},
                      [](const Sparkle& sparkle) { return std::tuple(sparkle.pixel.y, sparkle.pixel.x); });
    Buffer<Point> points;
    for (int age = 0; age < std::min(frame_count_, Sparkle::kListedFrames); ++age) {
      points.clear();
      for (const Sparkle& sparkle : sparkles) {
        if ((sparkle.shown_in >> age & 1) != 0) points.push_back(sparkle.pixel);
      }
      groups_ += find_groups(points).count;
      grouped_ += points.size();
    }
  });
}

double SparkleMeter::share_pct(size_t pixel_lights) const {
  return 100 * real(after_) / (real(pixel_lights) * frame_count_);
}

void SparkleMeter::read(size_t pixel_lights, Figures& figures) const {
  figures["sparkle_pct"] = share_pct(pixel_lights);
  figures["sparkle_before_pct"] = 100 * real(before_) / (real(pixel_lights) * frame_count_);
  figures["flicker_pct"] = 100 * share_of(real(sometimes_ - always_), real(sometimes_));
  figures["sparkles_per_cm2"] =
      100 * real(groups_) / (real(pixel_lights) * std::min(frame_count_, Sparkle::kListedFrames) * pixel_area_mm2_);
  figures["sparkle_width_mm"] = 2 * std::sqrt(share_of(real(grouped_), real(groups_)) * pixel_area_mm2_ / kPi);
}

}  // namespace glint
