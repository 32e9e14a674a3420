// What the module that links Assimp and Embree offers. It is loaded on first use, so that a run with no mesh does not
// pay for them. It calls nothing of ours, and throws std::invalid_argument on a bad file.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace glint {

using Float3 = std::array<float, 3>;

// In the file's axes and units.
struct Vertex {
  Float3 position{};
  Float3 normal{};
  Float3 tangent{};    // along u; zero where the file has none
  Float3 bitangent{};  // along v, which runs down the image
  std::array<float, 2> uv{};
};

struct MeshPart {
  std::string name;
  bool has_uvs = false;
  size_t end = 0;  // of its triangles
};

struct Triangles {
  std::vector<Vertex> vertices;
  std::vector<std::array<uint32_t, 3>> corners;
  std::vector<MeshPart> parts;
};

struct Ray {
  Float3 origin{};
  Float3 direction{};
  float reach = -1;    // in lengths of the direction; a ray with none is not traced
  int32_t found = -1;  // the triangle that it meets
};

class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  virtual void find_nearest(std::span<Ray> rays) const = 0;
  // `found` becomes 0 where there is any.
  virtual void find_any(std::span<Ray> rays) const = 0;
};

struct MeshModule {
  // `ending` is that of the file's name, without the dot.
  Triangles (*read)(std::string_view file, const char* ending);
  std::unique_ptr<Tracer> (*make_tracer)(const Triangles& triangles);
};

}  // namespace glint
