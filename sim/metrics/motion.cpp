// Sparkle while the camera or the lights move.
#include <atomic>

#include "sim/core/error.h"
#include "sim/metrics/passes.h"
#include "sim/texture/median.h"

namespace glint {
namespace {

constexpr int kLastFrames = 8;  // the first frames still remember the still image

void measure_motion(const Renderer& renderer, MetricNames names, Figures& figures) {
  const Scene& scene = renderer.scene();
  const int frames = scene.motion.frames;
  for (const std::string& name : names) {
    const int frame = number_after("sparkle_pct_frame_", name);
    if (frame == 0 || frame > frames)
      throw InputError("{}: the motion has frames 1 to {}; set motion.frames", name, frames);
  }
  std::vector<std::atomic<size_t>> sparkling(frames + 1);
  std::vector<std::atomic<size_t>> samples(frames + 1);
  renderer.render_motion(scene.lights, {}, [&](const MovingFrame& frame) {
    require_pixels(renderer, frame.measured.count());
    sparkling[frame.number] += frame.count_sparkles();
    samples[frame.number] += frame.measured.count();
  });
  const int last = std::min(frames, std::max(kLastFrames, static_cast<int>(renderer.frame_count())));
  double moving = 0;
  for (int frame = 1; frame <= frames; ++frame) {
    const double pct = 100 * static_cast<double>(sparkling[frame]) / static_cast<double>(samples[frame]);
    figures[fmt::format("sparkle_pct_frame_{}", frame)] = pct;
    if (frame > frames - last) moving += pct / last;
  }
  figures["moving_sparkle_pct"] = moving;
  if (wants(names, "motion_survival_pct"))
    figures["motion_survival_pct"] = 100 * share_of(moving, figures.at("sparkle_pct"));
}

void add_motion_needs(const Renderer& renderer, TexelNeeds& needs) { renderer.add_motion_needs({}, needs); }

}  // namespace

extern const MetricPass kMotionPass = {measure_motion, add_motion_needs};

}  // namespace glint
