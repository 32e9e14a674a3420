// A highlight is not a sparkle. A pixel must outshine the picture about it, as well as pass the threshold. On a smooth
// surface, such as foil, it must outshine that surface too, whose highlight may be small where it curves.
#pragma once

#include <functional>

#include "sim/render/stages.h"
#include "sim/render/threshold/broad_light.h"
#include "sim/render/threshold/smooth_ground.h"

namespace glint {

// The luminance that each pixel must pass, under one light.
struct PixelThresholds {
  float least = 0;
  // Each has one value for step × step pixels.
  struct Limits {
    Plane ground;
    Plane ground_weight;
    Plane sheen;
    int step;
    int patch_pixels;
  };
  std::optional<Limits> raised{};  // none where all have the least

  float at(int x, int y) const;
};

// The smooth surfaces of all that a camera measures.
class Highlights {
 public:
  Highlights(const Shot& shot, const Camera& camera, Emission emission);

 private:
  friend class ThresholdMap;

  const Ground& ground_of(Point block) const;
  GBuffer smooth_surface(const Rect& blocks) const;
  // Each of the surface's pixels is lit by itself.
  Plane luminance(const GBuffer& surface, const Light& light, LightPart part = LightPart::kAll) const;
  Plane limits(const GBuffer& smooth, const Light& light) const;
  float faded(float sheen_limit) const;
  bool is_dull() const;

  Profile smooth_profile_;  // only the stages that a pixel has to itself
  Shot shot_;
  Camera camera_;
  std::vector<Survey> surveys_;  // none where no light can make a highlight that counts
  Buffer<Ground> grounds_;
  Plane most_sheen_limits_;
  float least_sheen_limit_ = 0;  // that could raise a threshold
  float pigment_luminance_ = 0;  // unless each turn of a rig has its own
  int step_ = 1;
  float usual_threshold_ = 0;  // of a matt pigment; 0 where each turn of a rig has its own
};

using HighlightSource = std::function<const Highlights&()>;

// The same for one rectangle of pixels, ready to be lit.
class ThresholdMap {
 public:
  ThresholdMap(const Highlights& highlights, const Rect& pixels);

  // A pixel of the truth is no one surface, so its `picture` must be given. That holds at least `reach`.
  PixelThresholds under(const Light& light, const Image* picture = nullptr) const;
  Rect reach() const { return broad_ ? broad_->reach() : Rect(); }
  bool is_plain_under(const Light& light) const { return !under(light).raised; }

 private:
  const Highlights& highlights_;
  std::optional<GBuffer> smooth_;
  std::optional<BroadLight> broad_;
};

}  // namespace glint
