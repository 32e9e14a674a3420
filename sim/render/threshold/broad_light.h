// The sheen about each pixel: the luminance that most of an area has, over its pigment's. Sparkles on a dark ground
// make none, however bright they are. It changes smoothly with the picture, and knows nothing of mips.
#pragma once

#include <functional>

#include "sim/render/threshold/survey.h"
#include "sim/shading/light.h"

namespace glint {

// Of the same pixels, at several places in each. A pixel is the mean of them, which fills the gaps that one shows: the
// truth's holds many texels, and a chain's is jittered.
using Surveys = std::span<const Survey>;

// What a sparkle must pass in each area, if every sample mirrored a light from the front. Here and below, `pigment` is
// the bare pigment's luminance.
Plane most_sheen_limits(Surveys surveys, const Lighting& lighting, float pigment);

// For one rectangle of pixels.
class BroadLight {
 public:
  using Luminance = std::function<Plane(const GBuffer&)>;

  // Where the lid curves, a highlight is smaller than an area. So there the area's samples are all laid at each point
  // in turn, unless its `most` is under `least_wanted`.
  BroadLight(Surveys surveys, const Camera& camera, const Rect& pixels, const Plane& most, float least_wanted);

  // What a sparkle must pass. The picture, if there is one, holds at least `reach`. It is read in place of the surface
  // where the lid is flat.
  Plane under(const Luminance& light, float pigment, const Image* picture) const;
  Rect reach() const { return flat_ ? survey_.pixels_of(survey_.cells_of(places_)) : Rect(); }
  // Where that plane has a pixel's value.
  Point place_of(int x, int y) const;

 private:
  const Survey& survey_;
  bool flat_;
  int step_;
  Rect cells_;
  Rect places_;                   // areas on a flat lid, and otherwise blocks of `step_` pixels
  Buffer<int> counts_;            // of each place's samples
  std::vector<GBuffer> samples_;  // for each survey, with a pixel for each sample of each place
};

}  // namespace glint
