// One thing to measure: a region of a material, under one profile, at one level or framing.
#pragma once

#include <vector>

#include "sim/pipeline/profile.h"
#include "sim/pipeline/threshold.h"
#include "sim/stages/camera.h"

namespace glintsim {

// What changes from each frame to the next.
struct Motion {
  Vec2 pan_pixels{};
  double orbit_deg = 0;      // of every light's azimuth
  double pull_back_pct = 0;  // growth of the pixel
  int frames = 32;
};

std::vector<Light> default_lights();

struct Scene {
  Direction view;
  Lid lid;
  std::vector<Light> lights = default_lights();
  Motion motion;
};

// A level, or a framing.
struct Scale {
  int level = -1;
  double mm_per_pixel = 0;

  bool operator==(const Scale&) const = default;
  bool by_level() const { return level >= 0; }
};

// How the work is done. None of these changes a figure; tests vary them to show it.
struct Method {
  bool skip = true;
  int tile_side = 0;  // 0: chosen from the apron
  int extra_apron = 0;
};

struct Shot {
  const Material& material;
  const Profile& profile;
  const Scene& scene;
  Shape region_uv;
  Scale scale;
  Threshold threshold{};
  Method method{};

  Camera camera() const;
  Camera camera_at(int frame) const;  // of the scene's motion
  std::vector<Vec2> jitter() const;
  int apron(const Camera& camera) const { return profile.apron(camera.mm_per_pixel()) + method.extra_apron; }

  // Adds the texels that `pixels` and their apron read. Uses the material's window only, so it can run before a bake.
  void add_needs(const Camera& camera, const Rect& pixels, TexelNeeds& needs) const;
  // The units of parallel work, the same for any thread count.
  std::vector<Rect> tiles(const Camera& camera) const;
  // The most that one tile's work holds at once.
  size_t tile_bytes(const Camera& camera) const;
};

// Which pixels of a rectangle count.
class MeasuredPixels {
 public:
  MeasuredPixels(const Camera& camera, const Rect& rect);

  bool holds(int x, int y) const { return inside_.empty() || inside_[rect_.index(x, y)] != 0; }
  size_t count() const { return count_; }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int y = rect_.y0; y < rect_.y1; ++y) {
      for (int x = rect_.x0; x < rect_.x1; ++x) {
        if (holds(x, y)) visit(x, y);
      }
    }
  }

 private:
  Rect rect_;
  std::vector<uint8_t> inside_;  // empty where all do
  size_t count_;
};

}  // namespace glintsim
