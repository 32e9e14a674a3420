// A moving camera or light, run frame by frame from the still steady state.
#pragma once

#include <functional>

#include "sim/pipeline/lit_frame.h"

namespace glintsim {

class MotionPlan {
 public:
  // Each frame renders what its camera measures, what `also` shows, and all that later frames' history reads.
  explicit MotionPlan(const Shot& shot, const Rect& also = {});

  const Camera& camera(int frame) const { return cameras_[frame]; }
  void add_needs(TexelNeeds& needs) const;
  size_t most_pixels() const;

  // Calls `visit(light index, frame, shown)` for frames 1 and on, from several threads but in order for each light.
  // With `accent`, the material's accent is drawn too.
  void run(std::span<const Light> lights, bool accent,
           const std::function<void(size_t, int, const LitFrame&)>& visit) const;

 private:
  const Shot& shot_;
  std::vector<Camera> cameras_;  // frame 0 is the still one
  std::vector<Rect> shown_;
};

}  // namespace glintsim
