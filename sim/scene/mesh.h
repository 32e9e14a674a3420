// A mesh, ready for rays. It keeps its file's axes, with +Y up, and is in mm.
#pragma once

#include <optional>

#include "sim/core/files.h"
#include "sim/scene/mesh_module.h"
#include "sim/texture/shape.h"

namespace glint {

constexpr size_t kMostMeshBytes = size_t{256} << 20;
constexpr size_t kMostTriangles = 4000000;

struct MeshOptions {
  std::optional<double> mm_per_unit;  // by default a metre, if that is plausible
  std::string part{};                 // that has the decal; by default, all of them

  bool operator==(const MeshOptions&) const = default;
};

// The part of a mesh that a UV region covers.
struct MeshPatch {
  Vec3 centre{};
  Vec3 normal{};  // the mean; short if the patch faces many ways
  Vec2 mm_per_uv{};
  Buffer<Vec3> corners;
};

class Mesh {
 public:
  // Errors name the file.
  Mesh(const InputFile& file, const MeshOptions& options);

  const Tracer& tracer() const { return *tracer_; }
  const Vertex& corner(size_t triangle, int index) const {
    return triangles_.vertices[triangles_.corners[triangle][index]];
  }
  bool has_decal(size_t triangle) const { return has_decal_[triangle]; }
  const std::string& name() const { return name_; }
  // All that it was made from.
  const std::string& file_hash() const { return file_hash_; }
  const MeshOptions& options() const { return options_; }
  const Vec3& size_mm() const { return size_mm_; }

  // Throws an InputError if no triangle uses the region.
  MeshPatch patch(const Shape& region_uv) const;

 private:
  void choose_parts(const std::string& wanted);
  void scale_to_mm(std::optional<double> mm_per_unit);

  std::string name_;
  std::string file_hash_;
  MeshOptions options_;
  std::optional<MemoryReservation> memory_;
  Triangles triangles_;
  std::vector<bool> has_decal_;
  Vec3 size_mm_{};
  std::unique_ptr<Tracer> tracer_;
};

}  // namespace glint
