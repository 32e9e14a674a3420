#include "sim/scene/mesh_view.h"

#include "sim/scene/facet.h"

namespace glint {
namespace {

using Eigen::Matrix3d;

// Far from any window, and so from any decal.
constexpr Vec2 kNoUv = {-1e4, -1e4};

Matrix3d columns(const std::array<Vec3, 3>& axes) { return Matrix3d(axes[0].data()); }
Float3 as_floats(const Vector3d& vector) {
  return {static_cast<float>(vector.x()), static_cast<float>(vector.y()), static_cast<float>(vector.z())};
}

Vector3d facing_of(const Lid& lid, const MeshPatch& patch) {
  if (lid.facing) return as_eigen(*lid.facing).normalized();
  Vector3d facing = as_eigen(patch.normal);
  if (facing.norm() < 0.1) return Vector3d::UnitZ();  // it goes all the way round, so take glTF's front
  facing.normalize();
  if (lid.stands_upright && std::abs(facing.y()) < 0.9) facing.y() = 0;
  return facing.normalized();
}

// In the mesh's axes. Nothing, on a face that is turned away.
std::optional<SurfacePoint> surface_at(const Facet& facet, const Vector3d& eye, const Vector3d& ray,
                                       const std::array<Vector3d, 2>& steps, const Matrix3d& to_world,
                                       const Vector3d& origin) {
  const double slope = 1 / facet.plane().dot(ray);
  const double distance = facet.plane().dot(facet.origin() - eye) * slope;
  const Vector3d at = eye + distance * ray;
  const Vector3d normal = facet.normal_at(at);
  constexpr double kMostTurnedAway = 0.3;  // a smooth normal may lean past the silhouette
  if (!at.allFinite() || !(normal.dot(ray) < kMostTurnedAway * ray.norm())) return std::nullopt;
  const auto [along_u, along_v] = facet.tangents_at(at);
  const Vector3d tangent = (along_u - normal * normal.dot(along_u)).normalized();
  Vector3d bitangent = normal.cross(tangent);
  if (bitangent.dot(along_v) < 0) bitangent = -bitangent;  // which also serves mirrored UVs
  SurfacePoint point = {
      facet.uv_at(at), {}, {as_array(to_world * tangent), as_array(to_world * bitangent), as_array(to_world * normal)}};
  point.position_mm = as_array(to_world * (at - origin));
  for (int axis = 0; axis < 2; ++axis) {
    const Vector3d step = distance * (steps[axis] - ray * (facet.plane().dot(steps[axis]) * slope));
    point.uv_per_pixel[axis] = facet.uv_change(step);
    point.turn_per_pixel = std::max(point.turn_per_pixel, facet.normal_change(step).norm());
  }
  return point;
}

}  // namespace

MeshView::MeshView(const Lid& lid, const Shape& region_uv) : mesh_(lid.mesh) {
  MeshPatch patch = mesh_->patch(region_uv);
  origin_ = patch.centre;
  const Vector3d facing = facing_of(lid, patch);
  const Vector3d up = std::abs(facing.y()) < 0.99 ? Vector3d::UnitY() : Vector3d(0, 0, -facing.y());
  const Vector3d right = up.cross(facing).normalized();
  axes_ = {as_array(right), as_array(right.cross(facing)), as_array(facing)};
  outline_mm_ = std::move(patch.corners);
  for (Vec3& corner : outline_mm_)
    corner = as_array(columns(axes_).transpose() * (as_eigen(corner) - as_eigen(origin_)));
}

void MeshView::trace(const Pinhole& pinhole, const Vec2& first, std::span<std::optional<SurfacePoint>> points) const {
  const Matrix3d to_mesh = columns(axes_);
  const Matrix3d to_world = to_mesh.transpose();
  const Vector3d eye = as_eigen(origin_) + to_mesh * as_eigen(pinhole.eye_mm);
  const std::array<Vector3d, 2> steps = {to_mesh * as_eigen(pinhole.steps_mm[0]),
                                         to_mesh * as_eigen(pinhole.steps_mm[1])};
  const Vector3d row = to_mesh * (as_eigen(pinhole.corner_mm) - as_eigen(pinhole.eye_mm)) + first[1] * steps[1];
  const auto ray_of = [&](size_t i) -> Vector3d { return row + (first[0] + static_cast<double>(i)) * steps[0]; };
  std::vector<Ray> rays(points.size());
  for (size_t i = 0; i < rays.size(); ++i) rays[i] = {as_floats(eye), as_floats(ray_of(i)), 1e9F};
  mesh_->tracer().find_nearest(rays);
  std::optional<Facet> facet;
  for (size_t i = 0; i < rays.size(); ++i) {
    const int32_t triangle = rays[i].found;
    if (triangle < 0) continue;
    if (i == 0 || triangle != rays[i - 1].found) facet.emplace(*mesh_, triangle);
    std::optional<SurfacePoint>& point = points[i] =
        surface_at(facet.value(), eye, ray_of(i), steps, to_world, as_eigen(origin_));
    if (point && !mesh_->has_decal(triangle)) point->uv = kNoUv;
  }
}

void MeshView::find_shadows(std::span<Ray> rays) const {
  const Matrix3d to_mesh = columns(axes_);
  for (Ray& ray : rays) {
    if (ray.reach <= 0) continue;
    ray.origin = as_floats(as_eigen(origin_) + to_mesh * as_eigen(ray.origin));
    ray.direction = as_floats(to_mesh * as_eigen(ray.direction));
  }
  mesh_->tracer().find_any(rays);
}

}  // namespace glint
