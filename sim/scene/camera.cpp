#include "sim/scene/camera.h"

#include <cmath>

#include "sim/core/error.h"
#include "sim/scene/mesh_view.h"
#include "sim/scene/vector.h"

namespace glint {
namespace {

// 1 on the axes along which the lid curves.
Vector3d curved_axes(const Lid& lid) { return {lid.form == Lid::Form::kSphere ? 1.0 : 0.0, 1, 1}; }

// The lid touches the plane z = 0 at the origin. On a sphere, u is longitude and v latitude.
Vector3d lid_position(const Lid& lid, const Vec2& mm) {
  if (lid.form == Lid::Form::kFlat) return {mm[0], mm[1], 0};
  const double radius = lid.radius_mm;
  const double latitude = std::clamp(mm[1] / radius, -kPi, kPi);
  if (lid.form == Lid::Form::kCylinder) return {mm[0], radius * std::sin(latitude), radius * (std::cos(latitude) - 1)};
  const double longitude = std::clamp(mm[0] / radius, -kPi, kPi);
  return radius * Vector3d(std::sin(longitude) * std::cos(latitude), std::sin(latitude),
                           std::cos(longitude) * std::cos(latitude) - 1);
}

struct LidPoint {
  Vec2 mm;
  Vector3d tangent = Vector3d::UnitX();
  Vector3d normal = Vector3d::UnitZ();
  double u_stretch = 1;  // mm of texture for a mm of surface
};

std::optional<LidPoint> intersect(const Lid& lid, const Vector3d& origin, const Vector3d& to_view) {
  if (lid.form == Lid::Form::kFlat) {
    const Vector3d at = origin - to_view * (origin.z() / to_view.z());
    return LidPoint{{at.x(), at.y()}};
  }
  const double radius = lid.radius_mm;
  const Vector3d from = origin.cwiseProduct(curved_axes(lid));
  const Vector3d along = to_view.cwiseProduct(curved_axes(lid));
  const double b = along.dot(from) + radius * along.z();
  const double c = from.squaredNorm() + 2 * radius * from.z();
  const double discriminant = b * b - along.squaredNorm() * c;
  if (discriminant <= 0) return std::nullopt;
  const double distance = -c / (b + std::sqrt(discriminant));  // the root that keeps its digits on a huge lid
  const Vector3d normal = (from + distance * along) / radius + Vector3d::UnitZ();
  if (lid.form == Lid::Form::kCylinder) {
    const Vec2 mm = {origin.x() + distance * to_view.x(), radius * std::atan2(normal.y(), normal.z())};
    return LidPoint{mm, Vector3d::UnitX(), normal};
  }
  const double cos_latitude = std::max(1e-9, std::sqrt(normal.x() * normal.x() + normal.z() * normal.z()));
  const Vec2 mm = {radius * std::atan2(normal.x(), normal.z()), radius * std::atan2(normal.y(), cos_latitude)};
  return LidPoint{mm, Vector3d(normal.z(), 0, -normal.x()) / cos_latitude, normal, 1 / cos_latitude};
}

}  // namespace

Camera Camera::by_level(const Shape& region_uv, const Window& window, Size size, int level) {
  Camera camera;
  camera.region_uv_ = region_uv;
  camera.window_ = window;
  camera.level_ = level;
  camera.level_size_ = size.at_level(level);
  camera.mm_per_pixel_ = window.texel_side_mm(camera.level_size_);
  camera.pixels_ = window.texels(region_uv.box, camera.level_size_);
  camera.measures_all_ = !region_uv.image && std::fmod(window.rotation_half_turns, 0.5) == 0;
  return camera;
}

Camera Camera::by_framing(const Shape& region_uv, const Vec2& mm_per_uv, double mm_per_pixel, const Direction& view,
                          const Lid& lid, double distance_mm) {
  Camera camera;
  camera.region_uv_ = region_uv;
  camera.window_.mm_per_uv = mm_per_uv;
  camera.lid_ = lid;
  if (lid.mesh) camera.mesh_ = std::make_shared<const MeshView>(lid, region_uv);
  camera.distance_mm_ = distance_mm;
  camera.mm_per_pixel_ = mm_per_pixel;
  const Vector3d to_view = as_eigen(view.vector());
  const Vector3d right = (Vector3d::UnitX() - to_view.x() * to_view).normalized();
  camera.axes_ = {as_array(right), as_array(to_view.cross(right)), as_array(to_view)};
  for (int axis = 0; axis < 2; ++axis) {
    camera.centre_pixel_[axis] = region_uv.box.extent()[axis] * mm_per_uv[axis] / (2 * mm_per_pixel);
  }
  camera.find_pixels();
  return camera;
}

Vec3 Camera::eye_mm() const { return as_array(distance_mm_ * as_eigen(axes_[2])); }

void Camera::find_pixels_of_mesh() {
  Box outline = kNoBox;
  for (const Vec3& corner : mesh_->outline_mm()) {
    const Vector3d at = as_eigen(corner);
    const double depth = 1 - at.dot(as_eigen(axes_[2])) / distance_mm_;
    if (depth < 0.1) throw InputError("the camera is among the region's triangles; raise camera.distance_m");
    outline.include({centre_pixel_[0] + at.dot(as_eigen(axes_[0])) / (depth * mm_per_pixel_),
                     centre_pixel_[1] + at.dot(as_eigen(axes_[1])) / (depth * mm_per_pixel_)});
  }
  pixels_ = outline.grown(0.01).cells({1, 1});
  measures_all_ = false;
}

void Camera::find_pixels() {
  if (mesh_) return find_pixels_of_mesh();
  const Vec2 half_mm = {region_uv_.box.extent()[0] * window_.mm_per_uv[0] / 2,
                        region_uv_.box.extent()[1] * window_.mm_per_uv[1] / 2};
  // A grid over the region finds its outline; a flat one needs only its corners.
  const int steps = flat() ? 1 : 64;
  const double reach_mm = flat() ? 1e300 : kPi * lid_.radius_mm;
  const Vec2 seen_mm = {lid_.form == Lid::Form::kSphere ? std::min(half_mm[0], reach_mm) : half_mm[0],
                        std::min(half_mm[1], reach_mm)};
  Box outline = kNoBox;
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column) {
      const Vector3d at =
          lid_position(lid_, {seen_mm[0] * (2.0 * column / steps - 1), seen_mm[1] * (2.0 * row / steps - 1)});
      outline.include({centre_pixel_[0] + at.dot(as_eigen(axes_[0])) / mm_per_pixel_,
                       centre_pixel_[1] + at.dot(as_eigen(axes_[1])) / mm_per_pixel_});
    }
  }
  measures_all_ = upright() && !region_uv_.image;
  const double bulge_pixels = flat() ? 0 : 0.01 * std::ranges::max(outline.extent());
  pixels_ = outline.grown(upright() ? -0.5 : bulge_pixels).cells({1, 1});  // those whose centres are inside
  pixels_.x1 = std::max(pixels_.x1, pixels_.x0 + 1);
  pixels_.y1 = std::max(pixels_.y1, pixels_.y0 + 1);
}

Camera Camera::moved(const Vec2& pan_pixels, double zoom) const {
  Camera camera = *this;
  camera.mm_per_pixel_ *= zoom;
  for (int axis = 0; axis < 2; ++axis) camera.centre_pixel_[axis] -= pan_pixels[axis];
  camera.find_pixels();
  return camera;
}

Camera Camera::coarsened(double factor) const {
  if (factor == 1) return *this;
  return moved({centre_pixel_[0] * (1 - 1 / factor), centre_pixel_[1] * (1 - 1 / factor)}, factor);
}

double Camera::reproject(int axis, double pixel, const Camera& earlier) const {
  const double at =
      (pixel - centre_pixel_[axis]) * (mm_per_pixel_ / earlier.mm_per_pixel_) + earlier.centre_pixel_[axis];
  return std::rint(at * 0x1p20) * 0x1p-20;  // so that a pan by whole pixels lands on them exactly
}

void Camera::trace_run(const Vec2& first, std::span<std::optional<SurfacePoint>> points) const {
  if (!mesh_) {
    for (size_t i = 0; i < points.size(); ++i) points[i] = trace({first[0] + static_cast<double>(i), first[1]});
    return;
  }
  const Vector3d right = mm_per_pixel_ * as_eigen(axes_[0]);
  const Vector3d down = mm_per_pixel_ * as_eigen(axes_[1]);
  mesh_->trace(
      {eye_mm(), as_array(-centre_pixel_[0] * right - centre_pixel_[1] * down), {as_array(right), as_array(down)}},
      first, points);
}

std::optional<SurfacePoint> Camera::trace(const Vec2& pixel) const {
  if (mesh_) {
    std::optional<SurfacePoint> found;
    trace_run(pixel, {&found, 1});
    return found;
  }
  SurfacePoint point{{}, {}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  if (level_) {
    const auto uv_at = [&](double x, double y) {
      return window_.to_mesh({x / level_size_.width, y / level_size_.height});
    };
    point.uv = uv_at(pixel[0], pixel[1]);
    const Vec2 corner = uv_at(0, 0);
    point.uv_per_pixel = {Box{corner, uv_at(1, 0)}.extent(), Box{corner, uv_at(0, 1)}.extent()};
    return point;
  }
  const Vector3d to_view = as_eigen(axes_[2]);
  const Vector3d origin = mm_per_pixel_ * ((pixel[0] - centre_pixel_[0]) * as_eigen(axes_[0]) +
                                           (pixel[1] - centre_pixel_[1]) * as_eigen(axes_[1]));
  const std::optional<LidPoint> hit = intersect(lid_, origin, to_view);
  if (!hit) return std::nullopt;
  const Vector3d bitangent = hit->normal.cross(hit->tangent);
  if (!flat()) point.turn_per_pixel = mm_per_pixel_ / lid_.radius_mm / std::max(0.2, to_view.dot(hit->normal));
  point.frame = {as_array(hit->tangent), as_array(bitangent), as_array(hit->normal)};
  for (int axis = 0; axis < 2; ++axis) {
    point.uv[axis] = region_uv_.box.centre()[axis] + hit->mm[axis] / window_.mm_per_uv[axis];
    const Vector3d screen = mm_per_pixel_ * as_eigen(axes_[axis]);
    const Vector3d step = screen - to_view * (screen.dot(hit->normal) / std::max(1e-6, to_view.dot(hit->normal)));
    point.uv_per_pixel[axis] = {step.dot(hit->tangent) * hit->u_stretch / window_.mm_per_uv[0],
                                step.dot(bitangent) / window_.mm_per_uv[1]};
  }
  return point;
}

bool Camera::measures(int x, int y) const {
  if (measures_all_) return pixels_.holds(x, y);
  const std::optional<SurfacePoint> point = trace({x + 0.5, y + 0.5});
  return point && region_uv_.holds(point->uv);
}

double Camera::pixel_area_mm2() const {
  if (!level_) return mm_per_pixel_ * mm_per_pixel_;
  const Vec2 texel = window_.texel_mm(level_size_);
  return texel[0] * texel[1];
}

}  // namespace glint
