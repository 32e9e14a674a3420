// The sheen about each pixel: the mean luminance of an area, as far as that has no dark gaps. Sparkles on a dark ground
// make none, however bright they are. It changes smoothly with the picture, and knows nothing of mips.
#pragma once

#include <functional>

#include "sim/render/threshold/survey.h"
#include "sim/shading/light.h"

namespace glint {

// What is known of each area before any light is chosen.
struct AreaFinishes {
  Plane most;      // its broad light, if every sample mirrored a light from the front
  Plane evenness;  // its gaps over its mean, where its samples cannot tell; otherwise 0

  AreaFinishes(const Survey& survey, const Lighting& lighting);
  // A pixel of the truth is the mean of many texels, which fills the gaps that single ones show. The surveys are of
  // the same pixels, at several places in each.
  void find_evenness(std::span<const Survey> surveys, const Lighting& lighting);
};

// For one rectangle of pixels.
class BroadLight {
 public:
  using Luminance = std::function<Plane(const GBuffer&)>;

  // Where the lid curves, a highlight is smaller than an area. So there the area's samples are all laid at each point
  // in turn, unless they cannot reach `least_wanted`.
  BroadLight(const Survey& survey, const Camera& camera, const Rect& pixels, const AreaFinishes& finishes,
             float least_wanted);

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
  Rect places_;  // areas on a flat lid, and otherwise blocks of `step_` pixels
  Buffer<float> evenness_;
  Buffer<int> counts_;              // of each place's samples
  std::optional<GBuffer> samples_;  // with kAreaSamples pixels for each place
};

}  // namespace glint
