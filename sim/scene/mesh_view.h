// A mesh in world axes: the centre of a region is the origin, and z is the way that the region faces.
#pragma once

#include "sim/scene/camera.h"
#include "sim/scene/mesh.h"

namespace glint {

// A pinhole, in world axes. A pixel's ray runs from the eye through `corner` + x · steps[0] + y · steps[1].
struct Pinhole {
  Vec3 eye_mm;
  Vec3 corner_mm;
  std::array<Vec3, 2> steps_mm;
};

class MeshView {
 public:
  MeshView(const Lid& lid, const Shape& region_uv);

  // Points whose hull holds the region.
  std::span<const Vec3> outline_mm() const { return outline_mm_; }

  // Of a run of pixels, from `first` to the right.
  void trace(const Pinhole& pinhole, const Vec2& first, std::span<std::optional<SurfacePoint>> points) const;
  // Rays in world axes, which it overwrites.
  void find_shadows(std::span<Ray> rays) const;

 private:
  std::shared_ptr<const Mesh> mesh_;
  Vec3 origin_{};
  std::array<Vec3, 3> axes_{};  // the world's, in the mesh's
  Buffer<Vec3> outline_mm_;
};

}  // namespace glint
