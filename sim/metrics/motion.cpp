// Sparkle while the camera or the lights move.
#include <atomic>

#include "sim/metrics/metrics.h"
#include "sim/pipeline/motion.h"
#include "sim/support/error.h"
#include "sim/texture/median.h"

namespace glintsim {
namespace {

constexpr size_t kBytesPerPixelAndFrame = 16 * sizeof(float);
constexpr size_t kHistoryBytesPerPixel = 64 * sizeof(float);
constexpr int kLastFrames = 8;  // the first frames still remember the still image

void measure_motion(const Shot& shot, MetricNames names, Figures& figures) {
  const int frames = shot.scene.motion.frames;
  for (const std::string& name : names) {
    const int frame = number_after("sparkle_pct_frame_", name);
    if (frame == 0 || frame > frames)
      throw InputError("{}: the motion has frames 1 to {}; set motion.frames", name, frames);
  }
  const MotionPlan plan(shot);
  std::vector<std::atomic<size_t>> sparkling(frames + 1);
  std::vector<MeasuredPixels> measured;
  for (int frame = 0; frame <= frames; ++frame) {
    require_pixels(shot, measured.emplace_back(plan.camera(frame), plan.camera(frame).pixels()).count());
  }
  plan.run(shot.scene.lights, false, [&](size_t /*light*/, int frame, const LitFrame& shown) {
    const Plane luminance = shown.image.luminance();
    size_t count = 0;
    measured[frame].for_each([&](int x, int y) {
      count += luminance(x, y) > shot.threshold.luminance && !shown.glares(x, y, shot.threshold) ? 1 : 0;
    });
    sparkling[frame] += count;
  });
  const int last = std::min(frames, std::max(kLastFrames, shot.profile.jitter_frames));
  double moving = 0;
  for (int frame = 1; frame <= frames; ++frame) {
    const double pct = 100 * static_cast<double>(sparkling[frame]) /
                       static_cast<double>(measured[frame].count() * shot.scene.lights.size());
    figures[fmt::format("sparkle_pct_frame_{}", frame)] = pct;
    if (frame > frames - last) moving += pct / last;
  }
  figures["moving_sparkle_pct"] = moving;
  if (wants(names, "motion_survival_pct")) {
    const std::string still = "sparkle_pct";
    figures["motion_survival_pct"] = 100 * share_of(moving, measure(shot, {&still, 1})[still]);
  }
}

size_t plan_motion(const Shot& shot, TexelNeeds& needs) {
  if (shot.scale.by_level()) throw InputError("motion is measured by framing; give framings and no levels");
  const MotionPlan plan(shot);
  plan.add_needs(needs);
  return plan.most_pixels() * (shot.jitter().size() * kBytesPerPixelAndFrame + kHistoryBytesPerPixel);
}

constexpr std::array<std::string_view, 3> kNames = {"moving_sparkle_pct", "motion_survival_pct", "sparkle_pct_frame_N"};

}  // namespace

extern const MetricFamily kMotionMetrics = {kNames, measure_motion, plan_motion};

}  // namespace glintsim
