// A moving camera or light, run frame by frame from the still steady state.
#pragma once

#include "sim/render/renderer.h"

namespace glint {

// Of the last frame of the shot's motion.
Camera last_camera(const Shot& shot);

class MotionRenderer {
 public:
  // Each frame renders what its camera measures, what `also` shows, and all that later frames' history reads.
  MotionRenderer(const Shot& shot, Emission emission, const Rect& also);

  void add_needs(TexelNeeds& needs) const;
  void run(std::span<const Light> lights, const std::function<void(const MovingFrame&)>& visit) const;
  // Of a chain, under each light.
  std::vector<Image> last_frames(std::span<const Light> lights) const;

 private:
  // Turns a frame's lights into what each shows, in any colour space.
  using FrameMaker = std::function<std::vector<Image>(int frame, std::span<const Light> lights)>;

  FrameMaker filtered_frames(std::span<const Light> lights) const;

  Shot shot_;
  Emission emission_;
  std::vector<Stages> frames_;  // frame 0 is the still one
  std::vector<Rect> shown_;
};

}  // namespace glint
