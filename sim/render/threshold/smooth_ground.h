// Finds the smooth surface that nearly all of each area is made of.
#pragma once

#include "sim/render/threshold/survey.h"

namespace glint {

struct Ground {
  Survey::Sample surface;
  float ripple_radians = 0;  // how far its normals stray from that one's
  float weight = 1;          // how far the area is made of it, from 0 to 1
};

// For each of the survey's cells. An area with no such surface, as in dense glitter, gets the plain `pigment`.
Buffer<Ground> find_grounds(const Survey& survey, const Finish& pigment);

}  // namespace glint
