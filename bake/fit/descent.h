// Moves a material's texels down gradients, by Adam (Kingma and Ba 2015), and keeps them in their ranges.
#pragma once

#include "bake/fit/colour_range.h"
#include "bake/fit/glitter_map.h"
#include "bake/fit/window_gradient.h"

namespace glint {

class Descent {
 public:
  // Gives the material levels of its own, which later steps change in place.
  Descent(const GlitterMap& glitter, Material& material);

  // One step for each gradient, in order. `rate` is about how far a texel moves.
  void step(std::span<const WindowGradient> gradients, float rate);

 private:
  // Channels that move together.
  struct Group {
    Channel first;
    int count;
    float rate;
  };
  struct Level {
    std::array<std::shared_ptr<Plane>, kAlpha> values;  // null for a map that is not fitted
    std::array<Plane, kAlpha> momentum;
    std::array<Plane, kAlpha> energy;  // of a group, at its first channel
  };

  void step_run(const Group& group, const LevelGradient& gradient, Point from, Point to, int count, float rate);

  const GlitterMap& glitter_;
  Size size_;
  std::vector<ColourRange> colours_;
  std::vector<Group> groups_;
  std::vector<Level> levels_;
};

}  // namespace glint
