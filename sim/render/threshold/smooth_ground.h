// Finds the smooth surface that nearly all of each area is made of.
#pragma once

#include "sim/render/threshold/survey.h"

namespace glint {

struct Ground {
  Finish finish;
  std::array<float, 3> normal = {0, 0, 1};  // in tangent space
  float ripple_radians = 0;                 // how far its normals stray from that
};

// For each of the survey's cells. An area with no such surface, as in dense glitter, gets the plain `pigment`.
Buffer<Ground> find_grounds(const Survey& survey, const Finish& pigment);

}  // namespace glint
