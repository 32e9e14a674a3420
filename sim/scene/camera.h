// From pixels to points of the lid. The camera looks at the centre of the region, and is orthographic unless the lid is
// a mesh. Pixel (x, y) covers [x, x + 1) × [y, y + 1).
#pragma once

#include <optional>
#include <span>

#include "sim/scene/direction.h"
#include "sim/texture/shape.h"

namespace glint {

class Mesh;
class MeshView;

struct Lid {
  enum class Form : std::uint8_t { kFlat, kCylinder, kSphere, kMesh };  // a cylinder's axis runs along u
  Form form = Form::kFlat;
  double radius_mm = 12;
  std::shared_ptr<const Mesh> mesh{};
  std::optional<Vec3> facing{};  // in the mesh's axes; by default, as the region does
  bool stands_upright = false;   // that default is levelled, as the lights have a vertical
};

struct SurfacePoint {
  Vec2 uv;
  std::array<Vec2, 2> uv_per_pixel;  // a step right, and a step down
  std::array<Vec3, 3> frame;         // tangent, bitangent, normal
  double turn_per_pixel = 0;         // of the normal, in radians
  Vec3 position_mm{};                // on a mesh
};

// Nothing, where a pixel misses the lid.
using SurfacePoints = Buffer<std::optional<SurfacePoint>>;

class Camera {
 public:
  // One pixel a texel of a level.
  static Camera by_level(const Shape& region_uv, const Window& window, Size size, int level);
  static Camera by_framing(const Shape& region_uv, const Vec2& mm_per_uv, double mm_per_pixel, const Direction& view,
                           const Lid& lid, double distance_mm = 1200);

  // After a pan, with pixels `zoom` times as large.
  Camera moved(const Vec2& pan_pixels, double zoom) const;
  // With pixels `factor` times as wide, on a grid that starts at the same corner.
  Camera coarsened(double factor) const;
  // Where an `earlier` state of this camera saw what is now at `pixel`.
  double reproject(int axis, double pixel, const Camera& earlier) const;

  // Nothing, where the pixel misses the lid.
  std::optional<SurfacePoint> trace(const Vec2& pixel) const;
  // From `first` to the right, a pixel apart. The points start empty.
  void trace_run(const Vec2& first, std::span<std::optional<SurfacePoint>> points) const;

  // Holds every pixel that is measured; `measures` says which of them are.
  const Rect& pixels() const { return pixels_; }
  bool measures(int x, int y) const;
  bool measures_all() const { return measures_all_; }

  bool flat() const { return lid_.form == Lid::Form::kFlat; }
  // Whether a flat lid's u and v run along the screen's axes.
  bool upright() const { return flat() && std::abs(axes_[2][0] * axes_[2][1]) < 1e-12; }
  // The level whose texels the pixels are, if they are.
  std::optional<int> level() const { return level_; }
  bool is_aligned_with(const Window& window, Size level_size) const {
    return level_size == level_size_ && window == window_;
  }
  double mm_per_pixel() const { return mm_per_pixel_; }
  double pixel_area_mm2() const;
  const std::shared_ptr<const MeshView>& mesh() const { return mesh_; }
  Vec3 eye_mm() const;
  const Vec2& centre_pixel() const { return centre_pixel_; }

 private:
  Camera() = default;
  void find_pixels();
  void find_pixels_of_mesh();

  Shape region_uv_;
  Window window_;
  std::optional<int> level_;
  Size level_size_;
  Lid lid_;
  std::shared_ptr<const MeshView> mesh_;
  double distance_mm_ = 0;
  std::array<Vec3, 3> axes_{};  // right, down, to the viewer
  double mm_per_pixel_ = 1;
  Vec2 centre_pixel_{};  // where the region's centre is seen
  Rect pixels_;
  bool measures_all_ = true;
};

}  // namespace glint
