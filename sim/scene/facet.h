// One triangle of a mesh, as linear functions of a point in its plane.
#pragma once

#include "sim/scene/mesh.h"
#include "sim/scene/vector.h"

namespace glint {

inline Vector3d as_eigen(const Float3& vector) { return {vector[0], vector[1], vector[2]}; }

class Facet {
 public:
  Facet(const Mesh& mesh, size_t triangle)
      : corners_{&mesh.corner(triangle, 0), &mesh.corner(triangle, 1), &mesh.corner(triangle, 2)},
        origin_(as_eigen(corners_[0]->position)) {
    const Eigen::Matrix<double, 3, 2> edges = edges_of(&Vertex::position);
    plane_ = edges.col(0).cross(edges.col(1));
    to_weights_ = (edges.transpose() * edges).inverse() * edges.transpose();
    Eigen::Matrix2d uv_edges;
    for (int i = 0; i < 4; ++i)
      uv_edges(i % 2, i / 2) = double{corners_[i / 2 + 1]->uv[i % 2]} - corners_[0]->uv[i % 2];
    to_uv_ = uv_edges * to_weights_;
    to_normal_ = edges_of(&Vertex::normal) * to_weights_;
    from_uv_ = edges * uv_edges.inverse();
  }

  // Whether it has an area, both in space and in UV.
  bool is_mapped() const { return from_uv_.allFinite() && to_uv_.allFinite(); }
  const Vector3d& origin() const { return origin_; }
  // Across its plane, of any length.
  const Vector3d& plane() const { return plane_; }
  // mm for a unit of u, or of v.
  Vector3d along(int axis) const { return from_uv_.col(axis); }

  Vec2 uv_change(const Vector3d& step) const { return {to_uv_.row(0).dot(step), to_uv_.row(1).dot(step)}; }
  Vector3d normal_change(const Vector3d& step) const { return to_normal_ * step; }
  Vec2 uv_at(const Vector3d& at) const {
    const Vec2 change = uv_change(at - origin_);
    return {corners_[0]->uv[0] + change[0], corners_[0]->uv[1] + change[1]};
  }
  Vector3d position_at(const Vec2& uv) const {
    return origin_ + from_uv_ * Eigen::Vector2d(uv[0] - corners_[0]->uv[0], uv[1] - corners_[0]->uv[1]);
  }
  Vector3d normal_at(const Vector3d& at) const {
    return (as_eigen(corners_[0]->normal) + normal_change(at - origin_)).normalized();
  }

  // The file's tangent and bitangent, or else those of the UVs. Neither is square to the normal yet.
  std::array<Vector3d, 2> tangents_at(const Vector3d& at) const {
    if (corners_[0]->tangent != Float3{}) {
      return {as_eigen(corners_[0]->tangent) + edges_of(&Vertex::tangent) * (to_weights_ * (at - origin_)),
              as_eigen(corners_[0]->bitangent)};
    }
    return is_mapped() ? std::array{along(0), along(1)} : std::array{plane_.unitOrthogonal(), plane_};
  }

 private:
  Eigen::Matrix<double, 3, 2> edges_of(Float3 Vertex::* member) const {
    Eigen::Matrix<double, 3, 2> edges;
    for (int i = 0; i < 2; ++i) edges.col(i) = as_eigen(corners_[i + 1]->*member) - as_eigen(corners_[0]->*member);
    return edges;
  }

  std::array<const Vertex*, 3> corners_;
  Vector3d origin_;
  Vector3d plane_;
  Eigen::Matrix<double, 2, 3> to_weights_;
  Eigen::Matrix<double, 2, 3> to_uv_;
  Eigen::Matrix3d to_normal_;
  Eigen::Matrix<double, 3, 2> from_uv_;
};

}  // namespace glint
