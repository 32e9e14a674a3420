#include "sim/render/motion.h"

#include "sim/core/error.h"
#include "sim/core/parallel.h"
#include "sim/render/sparkle_tally.h"
#include "sim/render/truth.h"

namespace glint {
namespace {

// Lights that share each frame's G-buffer. Each holds a history, so memory must not follow the size of the rig.
constexpr size_t kLightsAtOnce = 20;

Camera first_camera(const Shot& shot) {
  if (shot.scale.by_level()) throw InputError("motion is measured by framing; give framings and no levels");
  return shot.still_camera();
}

}  // namespace

Camera last_camera(const Shot& shot) {
  return shot.scene.motion.camera_at(first_camera(shot), shot.scene.motion.frames);
}

MotionRenderer::MotionRenderer(const Shot& shot, Emission emission, const Rect& also)
    : shot_(shot), emission_(emission) {
  const Camera still = first_camera(shot);
  const Motion& motion = shot.scene.motion;
  for (int frame = 0; frame <= motion.frames; ++frame) {
    const Camera camera = motion.camera_at(still, frame);
    frames_.emplace_back(shot, camera, emission);
    shown_.push_back(camera.pixels() | also);
  }
  for (int frame = motion.frames; frame > 0 && !shot.truth; --frame)
    shown_[frame - 1] = shown_[frame - 1] | frames_[frame].shown_earlier(frames_[frame - 1].camera(), shown_[frame]);
}

void MotionRenderer::add_needs(TexelNeeds& needs) const {
  for (size_t frame = 0; frame < frames_.size(); ++frame) {
    shot_.truth ? add_truth_needs(shot_, {frames_[frame].camera(), shown_[frame]}, needs)
                : frames_[frame].add_needs(shown_[frame], needs);
  }
}

MotionRenderer::FrameMaker MotionRenderer::filtered_frames(std::span<const Light> lights) const {
  const auto histories = std::make_shared<std::vector<std::unique_ptr<History>>>(lights.size());
  const std::vector<GBuffer> still = frames_[0].surface_cycle(shown_[0]);
  parallel_for(lights.size(),
               [&](size_t i) { (*histories)[i] = frames_[0].settled_history(still, lights[i], shown_[0]); });
  return [this, histories](int frame, std::span<const Light> moved) {
    const Stages& stages = frames_[frame];
    const size_t phase = (frame - 1) % stages.frame_count();
    const GBuffer gbuffer = stages.surface(shown_[frame], phase);
    std::vector<Image> shown(moved.size());
    parallel_for(moved.size(), [&](size_t i) {
      shown[i] = stages.advance(gbuffer, moved[i], phase, shown_[frame], frames_[frame - 1].camera(), *(*histories)[i]);
    });
    return shown;
  };
}

std::vector<Image> MotionRenderer::last_frames(std::span<const Light> lights) const {
  const FrameMaker make_frames = filtered_frames(lights);
  std::vector<Image> shown;
  for (int frame = 1; frame < std::ssize(frames_); ++frame)
    shown = make_frames(frame, shot_.scene.motion.lights_at(lights, frame));
  for (Image& image : shown) image.convert(linear_space(), shot_.profile.nits);
  return shown;
}

void MotionRenderer::run(std::span<const Light> lights, const std::function<void(const MovingFrame&)>& visit) const {
  const FrameMaker truth = [this](int frame, std::span<const Light> moved) {
    const TruthView view = {frames_[frame].camera(), shown_[frame]};
    return std::move(render_truth(shot_, {&view, 1}, moved, Stage::kLit, emission_)[0]);
  };
  for (size_t first = 0; first < lights.size(); first += kLightsAtOnce) {
    const std::span<const Light> still = lights.subspan(first, std::min(kLightsAtOnce, lights.size() - first));
    const FrameMaker make_frames = shot_.truth ? truth : filtered_frames(still);
    for (int frame = 1; frame < std::ssize(frames_); ++frame) {
      const Camera& camera = frames_[frame].camera();
      const std::vector<Light> moved = shot_.scene.motion.lights_at(still, frame);
      std::vector<Image> shown = make_frames(frame, moved);
      const MeasuredPixels measured(camera, camera.pixels());
      const Highlights highlights(shot_, camera, emission_);
      const ThresholdMap thresholds(highlights, camera.pixels());
      parallel_for(moved.size(), [&](size_t i) {
        shown[i].convert(linear_space(), shot_.profile.nits);
        const auto count_sparkles = [&] {
          SparkleTally tally(thresholds.under(moved[i], &shown[i]), shot_.profile.nits, camera.pixels(), 1);
          tally.add_shown(0, shown[i]);
          size_t count = 0;
          tally.hand_over(0, [&](std::span<const Sparkle> found) {
            for (const Sparkle& sparkle : found) count += measured.holds(sparkle.pixel.x, sparkle.pixel.y) ? 1 : 0;
          });
          return count;
        };
        visit({first + i, frame, shown[i], measured, count_sparkles});
      });
    }
  }
}

}  // namespace glint
