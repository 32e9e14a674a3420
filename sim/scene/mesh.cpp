#include "sim/scene/mesh.h"

#include <utility>

#include "sim/core/error.h"
#include "sim/core/names.h"
#include "sim/core/platform.h"
#include "sim/scene/facet.h"
#include "sim/scene/gltf_size.h"

namespace glint {
namespace {

constexpr std::array kEndings = {Named<const char*>{".glb", "glb"}, Named<const char*>{".gltf", "gltf"},
                                 Named<const char*>{".obj", "obj"}};
// From an eyelid to a whole body.
constexpr double kLeastPlausibleMm = 5;
constexpr double kMostPlausibleMm = 3000;

const MeshModule& mesh_module() {
  static const void* const kModule = load_from_module(GLINTSIM_MESH_MODULE, "glintsim_mesh_module");
  return *static_cast<const MeshModule*>(kModule);
}

// An OBJ file does not say how long it is. One that was cut has a last line with no end, and fewer parts than a face
// has.
bool ends_within_a_face(std::string_view text) {
  std::string_view last = text.substr(text.rfind('\n') + 1);
  last = last.substr(0, last.find_last_not_of(" \r") + 1);
  if (last.empty() || last[0] == '#') return false;
  const auto count = [&](char letter) { return std::ranges::count(last, letter); };
  return last[0] != 'f' || last.back() == '/' || count(' ') < 3 || count('/') % count(' ') != 0;
}

// Of an OBJ's corners, each is a vertex of its own. A face has one after each of its spaces.
MeshSize measure_obj(std::string_view text) {
  MeshSize size;
  for (size_t face = text.find("\nf "); face != std::string::npos; face = text.find("\nf ", face + 1)) {
    const std::string_view line = text.substr(face + 1, text.find('\n', face + 1) - face - 1);
    double corners = 0;
    for (size_t at = 1; at < line.size(); ++at) corners += line[at - 1] == ' ' && line[at] > ' ' ? 1 : 0;
    size = {size.vertices + corners, size.triangles + std::max(0.0, corners - 2)};
  }
  return size;
}

// `held` counts the result, and Embree's index of it.
Triangles read_triangles(const InputFile& file, std::optional<MemoryReservation>& held) {
  // As measured, with Assimp 5.2 and Embree 3.
  constexpr double kImportBytesPerVertex = 160;
  constexpr double kIndexBytesPerTriangle = 130;
  const std::string ending = find_named(kEndings, file.path().extension().string(), "kind of mesh").value;
  if (file.size() > kMostMeshBytes)
    throw InputError("it is over the limit of {} MB; export the head alone", kMostMeshBytes >> 20);
  const std::shared_ptr<const Bytes> bytes = file.read();
  if (ending == "obj" && ends_within_a_face(*bytes))
    throw InputError("it is cut short in its last line; export it again");
  const auto [vertices, triangles] = ending == "obj" ? measure_obj(*bytes) : measure_gltf(*bytes);
  if (triangles > kMostTriangles || vertices > 3.0 * kMostTriangles) {
    throw InputError("with every instance, it has {:.0f} triangles and {:.0f} vertices, and the limits are {} and {}",
                     triangles, vertices, kMostTriangles, 3 * kMostTriangles);
  }
  const double held_bytes = vertices * sizeof(Vertex) + triangles * kIndexBytesPerTriangle;
  const double import_bytes = vertices * kImportBytesPerVertex + 2.0 * static_cast<double>(bytes->size());
  require_memory(held_bytes + import_bytes);
  held.emplace(held_bytes);
  const MemoryReservation importing(import_bytes);
  try {
    return mesh_module().read(*bytes, ending.c_str());
  } catch (const std::invalid_argument& failure) {
    throw InputError("it is damaged or cut short, or needs another file ({}); export it again as one .glb",
                     failure.what());
  }
}

// Sutherland and Hodgman's polygon clipping (1974).
std::vector<Vec2> clipped(std::vector<Vec2> polygon, const Box& box) {
  for (int side = 0; side < 4; ++side) {
    const auto depth = [&, axis = side % 2](const Vec2& at) {
      return side < 2 ? at[axis] - box.low[axis] : box.high[axis] - at[axis];
    };
    const std::vector<Vec2> whole = std::exchange(polygon, {});
    for (size_t i = 0; i < whole.size(); ++i) {
      const Box edge = {whole[i], whole[(i + 1) % whole.size()]};
      if (depth(edge.low) >= 0) polygon.push_back(edge.low);
      if (depth(edge.low) * depth(edge.high) >= 0) continue;
      const double part = depth(edge.low) / (depth(edge.low) - depth(edge.high));
      polygon.push_back(edge.lerp({part, part}));
    }
  }
  return polygon;
}

}  // namespace

Mesh::Mesh(const InputFile& file, const MeshOptions& options)
    : name_(file.path().filename().string()), options_(options) {
  try {
    triangles_ = read_triangles(file, memory_);
    if (triangles_.corners.empty() || triangles_.corners.size() > kMostTriangles)
      throw InputError("it has {} triangles, and must have from 1 to {}", triangles_.corners.size(), kMostTriangles);
    choose_parts(options.part);
    scale_to_mm(options.mm_per_unit);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.path().string(), error.what());
  }
  file_hash_ = file.hash();
  tracer_ = mesh_module().make_tracer(triangles_);
}

void Mesh::choose_parts(const std::string& wanted) {
  const std::string chosen = wanted.empty() ? wanted : find_named(triangles_.parts, wanted, "part").name;
  for (const MeshPart& part : triangles_.parts)
    has_decal_.resize(part.end, part.has_uvs && (chosen.empty() || part.name == chosen));
  if (!std::ranges::contains(has_decal_, true)) throw InputError("it has no UVs; export it with them");
}

void Mesh::scale_to_mm(std::optional<double> mm_per_unit) {
  const double scale = mm_per_unit.value_or(1000);
  Eigen::AlignedBox3d bounds;
  for (Vertex& vertex : triangles_.vertices) {
    for (float& coordinate : vertex.position) coordinate *= static_cast<float>(scale);
    bounds.extend(as_eigen(vertex.position));
    const Vector3d sum =
        as_eigen(vertex.position) + as_eigen(vertex.normal) + as_eigen(vertex.tangent) + as_eigen(vertex.bitangent);
    if (!std::isfinite(sum.sum() + vertex.uv[0] + vertex.uv[1]))
      throw InputError("a vertex is not a number; export it again");
  }
  size_mm_ = as_array(bounds.sizes());
  const double across_mm = bounds.sizes().maxCoeff();
  if (across_mm < (mm_per_unit ? 0.1 : kLeastPlausibleMm) || across_mm > kMostPlausibleMm * (mm_per_unit ? 10 : 1)) {
    throw InputError("it would be {:.4g} m across; give its unit as lid.unit: m, cm, mm, in, or the metres in one unit",
                     across_mm / 1000);
  }
}

MeshPatch Mesh::patch(const Shape& region_uv) const {
  MeshPatch patch;
  Vector3d centre = Vector3d::Zero();
  Vector3d normal = Vector3d::Zero();
  double total_mm2 = 0;
  for (size_t triangle = 0; triangle < has_decal_.size(); ++triangle) {
    std::array<Vec2, 3> uvs{};
    Box bounds = kNoBox;
    for (int i = 0; i < 3; ++i) bounds.include(uvs[i] = {corner(triangle, i).uv[0], corner(triangle, i).uv[1]});
    const auto misses = [&](int axis) {
      return bounds.high[axis] <= region_uv.box.low[axis] || bounds.low[axis] >= region_uv.box.high[axis];
    };
    if (!has_decal_[triangle] || misses(0) || misses(1)) continue;
    const Facet facet(*this, triangle);
    const std::vector<Vec2> polygon = clipped({uvs.begin(), uvs.end()}, region_uv.box);
    const size_t first = patch.corners.size();
    for (size_t i = 0; facet.is_mapped() && i < polygon.size(); ++i) {
      patch.corners.push_back(as_array(facet.position_at(polygon[i])));
      if (i < 2) continue;
      const Vector3d apex = as_eigen(patch.corners[first]);
      const Vector3d one = as_eigen(patch.corners[first + i - 1]) - apex;
      const Vector3d other = as_eigen(patch.corners[first + i]) - apex;
      const Vector3d middle = apex + (one + other) / 3;
      // A shape may miss the middle of every triangle that it lies on.
      const double weight = one.cross(other).norm() / 2 * (region_uv.holds(facet.uv_at(middle)) ? 1 : 1e-6);
      total_mm2 += weight;
      centre += weight * middle;
      normal += weight * facet.normal_at(middle);
      for (int axis = 0; axis < 2; ++axis) patch.mm_per_uv[axis] += weight * facet.along(axis).norm();
    }
  }
  if (total_mm2 <= 0) {
    throw InputError(
        "{}: no triangle uses the region, u {:.4g} to {:.4g} and v {:.4g} to {:.4g}, where v runs down; move the "
        "region onto the mesh's UVs",
        name_, region_uv.box.low[0], region_uv.box.high[0], region_uv.box.low[1], region_uv.box.high[1]);
  }
  patch.centre = as_array(centre / total_mm2);
  patch.normal = as_array(normal / total_mm2);
  for (double& mm : patch.mm_per_uv) mm /= total_mm2;
  return patch;
}

}  // namespace glint
