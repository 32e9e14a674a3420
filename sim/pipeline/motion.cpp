#include "sim/pipeline/motion.h"

#include "sim/pipeline/gbuffer.h"
#include "sim/pipeline/history.h"
#include "sim/support/parallel.h"

namespace glintsim {
namespace {

// Lights that share each frame's G-buffer. Each holds a history, so memory must not follow the size of the rig.
constexpr size_t kLightsAtOnce = 20;

}  // namespace

MotionPlan::MotionPlan(const Shot& shot, const Rect& also) : shot_(shot) {
  const int frames = shot.scene.motion.frames;
  const int sharpening = shot.profile.reach(ImageStage::When::kAfterFilter);
  for (int frame = 0; frame <= frames; ++frame) {
    shown_.push_back(cameras_.emplace_back(shot.camera_at(frame)).pixels() | also);
  }
  for (int frame = frames; frame > 0 && shot.profile.temporal; --frame) {
    const Rect read = history_needed(cameras_[frame - 1], cameras_[frame], shown_[frame].grown(sharpening));
    shown_[frame - 1] = shown_[frame - 1] | read.grown(-sharpening);
  }
}

void MotionPlan::add_needs(TexelNeeds& needs) const {
  for (size_t frame = 0; frame < cameras_.size(); ++frame) shot_.add_needs(cameras_[frame], shown_[frame], needs);
}

size_t MotionPlan::most_pixels() const {
  size_t most = 0;
  for (size_t frame = 0; frame < cameras_.size(); ++frame) {
    most = std::max(most, shown_[frame].grown(shot_.apron(cameras_[frame])).area());
  }
  return most;
}

void MotionPlan::run(std::span<const Light> lights, bool accent,
                     const std::function<void(size_t, int, const LitFrame&)>& visit) const {
  const Profile& profile = shot_.profile;
  const std::vector<Vec2> jitter = shot_.jitter();
  const std::vector<GBuffer> still = render_cycle(shot_, cameras_[0], shown_[0]);
  for (size_t first = 0; first < lights.size(); first += kLightsAtOnce) {
    std::vector<Image> history;
    while (history.size() < std::min(kLightsAtOnce, lights.size() - first)) history.emplace_back(Rect{}, 1);
    parallel_for(history.size(), [&](size_t i) {
      std::vector<LitFrame> cycle = light_cycle(shot_, still, lights[first + i], shown_[0]);
      for (size_t f = 0; accent && f < cycle.size(); ++f) add_accent(shot_, cameras_[0], jitter[f], cycle[f].image);
      settle_cycle(profile, cycle);
      history[i] = std::move(cycle.back().image);
    });
    for (int frame = 1; frame < std::ssize(cameras_); ++frame) {
      const Camera& camera = cameras_[frame];
      const Vec2& shift = jitter[(frame - 1) % jitter.size()];
      const GBuffer gbuffer = render_gbuffer(shot_, camera, shown_[frame], shift);
      const Rect lit_rect = shown_[frame].grown(profile.filter_reach());
      parallel_for(history.size(), [&](size_t i) {
        Light light = lights[first + i];
        light.from.azimuth_deg += frame * shot_.scene.motion.orbit_deg;
        LitFrame lit = light_frame(shot_, gbuffer, light, lit_rect);
        if (accent) add_accent(shot_, camera, shift, lit.image);
        if (profile.temporal) {
          advance_frame(profile, reproject(history[i], cameras_[frame - 1], camera, lit_rect.grown(-Temporal::kReach)),
                        lit);
          history[i] = lit.image.cropped(lit.image.rect());
        }
        show(shot_, gbuffer, light, lit);
        visit(first + i, frame, lit);
      });
    }
  }
}

}  // namespace glintsim
