// The sheen about each pixel: the mean luminance of an area, as far as that has no dark gaps. Sparkles on a dark ground
// make none, however bright they are. It changes smoothly with the picture, and knows nothing of mips.
#pragma once

#include <functional>

#include "sim/render/threshold/survey.h"
#include "sim/shading/light.h"

namespace glint {

// Of each area, if every sample of it mirrored a light from the front.
Plane find_most_broad_light(const Survey& survey, const Lighting& lighting);

// For one rectangle of pixels.
class BroadLight {
 public:
  using Luminance = std::function<Plane(const GBuffer&)>;

  // Where the lid curves, a highlight is smaller than an area. So there the area's samples are all laid at each point
  // in turn, unless `most` says that they cannot reach `least_wanted`.
  BroadLight(const Survey& survey, const Camera& camera, const Rect& pixels, const Plane& most, float least_wanted);

  // The picture, if there is one, holds at least `reach`. It is read in place of the surface where the lid is flat.
  Plane under(const Luminance& light, const Image* picture) const;
  Rect reach() const { return flat_ ? survey_.pixels_of(survey_.cells_of(places_)) : Rect(); }
  // Where that plane has a pixel's value.
  Point place_of(int x, int y) const;

 private:
  const Survey& survey_;
  bool flat_;
  int step_;
  Rect cells_;
  Rect places_;                     // areas on a flat lid, and otherwise blocks of `step_` pixels
  Buffer<int> counts_;              // of each place's samples
  std::optional<GBuffer> samples_;  // with kAreaSamples pixels for each place
};

}  // namespace glint
