// Filters textures as a GPU does, for a band of pixels at a time.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "sim/scene/camera.h"
#include "sim/shading/footprint.h"
#include "sim/texture/drawn_levels.h"
#include "sim/texture/resample.h"

namespace glint {

// The window of a texture in the mesh's own UVs.
constexpr Window kWholeMesh = {kUnitBox};

// Rows of samples. A constant has a stride of 0.
struct SampleRows {
  const float* first = nullptr;
  ptrdiff_t stride = 0;

  const float* row(int index) const { return first + index * stride; }
};

struct LevelTaps {
  int level;
  AxisTaps across;
  AxisTaps down;
};

class Sampler {
 public:
  // `jitter` shifts every pixel's sample, in pixels.
  Sampler(const Camera& camera, const Filtering& filtering, const Rect& pixels, const Vec2& jitter);

  // One row of scattered points.
  Sampler(const Camera& camera, const Filtering& filtering, SurfacePoints points);

  const Camera& camera() const { return camera_; }
  const Rect& pixels() const { return pixels_; }

  // One result for each chain. They live as long as the sampler and the chains. On a mesh, they may be held to 0
  // outside some UVs.
  std::vector<SampleRows> sample(std::span<const MipChain> chains, const Window& window,
                                 const std::optional<Box>& only_uv = {});

  // What `sample` reads of a chain, where the camera is upright.
  std::vector<LevelTaps> taps(const Window& window, const MipChain& chain) const;

  // What the pixels see, row by row.
  const SurfacePoints& points();

  // Adds the texels that `sample` would read of a full chain.
  void add_needs(const Window& window, TexelNeeds& needs) const;
  // The same before they wrap, on a flat lid.
  std::vector<LevelPart> parts_read(const Window& window, Size top) const;

 private:
  struct Target {
    const MipChain* chain;
    Plane* sum;
  };
  // Texture coordinates of the first pixel, and their change a pixel; the same everywhere on a flat lid.
  struct Grid {
    Vec2 origin;
    std::array<Vec2, 2> steps;
  };

  Grid grid(const Window& window) const;
  // The level whose texels are exactly the pixels, if the chain has one.
  std::optional<int> aligned_level(const Window& window, Size size, int level_count) const;
  Footprint footprint_of(const std::array<Vec2, 2>& steps, const Window& window, Size size, int level_count) const;
  std::optional<SampleRows> in_place(const MipChain& chain, const Window& window) const;
  std::vector<LevelTaps> taps_by_axis(const Grid& grid, const Footprint& footprint, const MipChain& chain) const;
  void filter_by_pixel(std::span<const Target> targets, const Window& window, const std::optional<Box>& only_uv);
  template <class Visit>
  void for_each_point(const std::optional<Box>& only_uv, const Visit& visit);

  const Camera& camera_;
  Filtering filtering_;
  Rect pixels_;
  Vec2 jitter_;
  std::deque<Plane> results_;
  SurfacePoints points_;
  bool scattered_ = false;
};

// The first points of Halton(2, 3), less ½; for one frame, no shift.
std::vector<Vec2> jitter_cycle(int frames);

}  // namespace glint
