// Finds the smooth surface that most of each area is made of, from a thin sample of what the camera sees.
#pragma once

#include "sim/shading/gbuffer.h"

namespace glint {

struct Ground {
  Finish finish;
  std::array<float, 3> normal = {0, 0, 1};  // in tangent space
  float ripple_radians = 0;                 // how far its normals stray from that
};

class GroundMap {
 public:
  // An area with no such surface, as in glitter at full cover, gets the plain `pigment`.
  GroundMap(const Material& material, const Filtering& filtering, const Blending& blending, const Camera& camera,
            const Finish& pigment);

  int cell_pixels() const { return cell_pixels_; }
  const Ground& at(int x, int y) const;

 private:
  int cell_pixels_;
  Rect cells_;
  Buffer<Ground> grounds_;
};

}  // namespace glint
