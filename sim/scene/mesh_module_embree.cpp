#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <stdexcept>

#include "sim/scene/mesh_module.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace glint {
namespace {

// A mesh is one file. Whatever else it names, such as materials, is not opened.
struct NoOtherFiles : Assimp::IOSystem {
  bool Exists(const char* /*file*/) const override { return false; }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* /*file*/, const char* /*mode*/) override { return nullptr; }
  void Close(Assimp::IOStream* /*file*/) override {}
};

Float3 as_floats(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

void add_part(const aiMesh& mesh, const aiMatrix4x4& placement, std::string name, Triangles& triangles) {
  const auto first = static_cast<uint32_t>(triangles.vertices.size());
  const aiMatrix3x3 turn(placement);
  const aiMatrix3x3 turn_normals = aiMatrix3x3(turn).Inverse().Transpose();
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    Vertex& vertex = triangles.vertices.emplace_back(Vertex{as_floats(placement * mesh.mVertices[i])});
    if (mesh.HasNormals()) vertex.normal = as_floats((turn_normals * mesh.mNormals[i]).NormalizeSafe());
    // Assimp's v runs up.
    if (mesh.HasTextureCoords(0)) vertex.uv = {mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y};
    if (!mesh.HasTangentsAndBitangents()) continue;
    vertex.tangent = as_floats(turn * mesh.mTangents[i]);
    vertex.bitangent = as_floats(turn * -mesh.mBitangents[i]);
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == 3)
      triangles.corners.push_back({first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
  }
  triangles.parts.push_back({std::move(name), mesh.HasTextureCoords(0), triangles.corners.size()});
}

void add_node(const aiScene& scene, const aiNode& node, aiMatrix4x4 placement, Triangles& triangles) {
  placement *= node.mTransformation;
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
    add_part(*scene.mMeshes[mesh], placement, node.mName.C_Str(), triangles);
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
    add_node(scene, *child, placement, triangles);
}

Triangles read(std::string_view file, const char* ending) {
  Assimp::Importer importer;
  importer.SetIOHandler(new NoOtherFiles);  // which it then owns
  const aiScene* scene = importer.ReadFileFromMemory(
      file.data(), file.size(), aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenSmoothNormals,
      ending);
  if (scene == nullptr) throw std::invalid_argument(importer.GetErrorString());
  Triangles triangles;
  add_node(*scene, *scene->mRootNode, {}, triangles);
  return triangles;
}

class EmbreeTracer : public Tracer {
 public:
  explicit EmbreeTracer(const Triangles& triangles) {
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> geometry(
        rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, triangles.vertices.data(),
                               0, sizeof(Vertex), triangles.vertices.size());
    rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, triangles.corners.data(), 0,
                               sizeof(triangles.corners[0]), triangles.corners.size());
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometry(scene_.get(), geometry.get());
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);  // no ray slips between two triangles
    rtcCommitScene(scene_.get());
    if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) throw std::runtime_error("Embree could not index the mesh");
  }

  void find_nearest(std::span<Ray> rays) const override { trace(rays, true); }
  void find_any(std::span<Ray> rays) const override { trace(rays, false); }

 private:
  static constexpr size_t kPacket = 16;

  void trace(std::span<Ray> rays, bool nearest) const {
    for (size_t first = 0; first < rays.size(); first += kPacket) {
      const std::span<Ray> own = rays.subspan(first, std::min(kPacket, rays.size() - first));
      alignas(64) std::array<int, kPacket> valid{};
      RTCRayHit16 packet{};
      RTCRay16& lanes = packet.ray;
      for (size_t i = 0; i < own.size(); ++i) {
        const Ray& ray = own[i];
        valid[i] = ray.reach > 0 ? -1 : 0;
        std::tie(lanes.org_x[i], lanes.org_y[i], lanes.org_z[i]) = std::tuple_cat(ray.origin);
        std::tie(lanes.dir_x[i], lanes.dir_y[i], lanes.dir_z[i]) = std::tuple_cat(ray.direction);
        lanes.tfar[i] = ray.reach;
        lanes.mask[i] = packet.hit.geomID[i] = packet.hit.primID[i] = RTC_INVALID_GEOMETRY_ID;
      }
      if (valid == std::array<int, kPacket>{}) continue;
      trace_packet(valid.data(), packet, nearest);
      for (size_t i = 0; i < own.size(); ++i) {
        if (valid[i] != 0)
          own[i].found = nearest ? static_cast<int32_t>(packet.hit.primID[i]) : lanes.tfar[i] < 0 ? 0 : -1;
      }
    }
  }

  void trace_packet(const int* valid, RTCRayHit16& packet, bool nearest) const {
#if RTC_VERSION_MAJOR >= 4
    nearest ? rtcIntersect16(valid, scene_.get(), &packet) : rtcOccluded16(valid, scene_.get(), &packet.ray);
#else
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    nearest ? rtcIntersect16(valid, scene_.get(), &context, &packet)
            : rtcOccluded16(valid, scene_.get(), &context, &packet.ray);
#endif
  }

  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice(nullptr), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

std::unique_ptr<Tracer> make_tracer(const Triangles& triangles) { return std::make_unique<EmbreeTracer>(triangles); }

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name that is looked up
extern "C" __attribute__((visibility("default"))) const MeshModule glintsim_mesh_module = {read, make_tracer};

}  // namespace glint
