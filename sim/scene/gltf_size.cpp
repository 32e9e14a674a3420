#include "sim/scene/gltf_size.h"

#include <algorithm>
#include <cstring>
#include <set>

#include <nlohmann/json.hpp>

#include "sim/core/error.h"
#include "sim/core/memory.h"

namespace glint {
namespace {

using Json = nlohmann::json;

constexpr int kMostJsonDepth = 64;

// A .glb has a header of 12 bytes, and then the length and the kind of its first chunk, which is the JSON.
std::string_view json_of(std::string_view file) {
  constexpr size_t kFirstChunk = 20;
  if (!file.starts_with("glTF") || file.size() < kFirstChunk) return file;
  uint32_t length = 0;
  std::memcpy(&length, &file[12], sizeof length);
  return file.substr(kFirstChunk, length);
}

// Both give null for what is not there.
const Json& member(const Json& object, const char* key) {
  static const Json kNull;
  return object.contains(key) ? object[key] : kNull;
}

const Json& item(const Json& list, const Json& index) {
  return list.is_array() && index.is_number_unsigned() && index < list.size() ? list[index.get<size_t>()]
                                                                              : member({}, "");
}

void require_shallow(const Json& value, int levels_left) {
  if (!value.is_structured()) return;
  if (levels_left == 0) throw InputError("its JSON is nested more than {} deep; export it again", kMostJsonDepth);
  for (const Json& inner : value) require_shallow(inner, levels_left - 1);
}

void require_shallow_trees(const Json& root) {
  const Json& nodes = member(root, "nodes");
  std::map<const Json*, const Json*> parents;
  for (const Json& node : nodes) {
    for (const Json& index : member(node, "children")) {
      const Json& child = item(nodes, index);
      if (!child.is_null() && !parents.emplace(&child, &node).second)
        throw InputError("its node {} has two parents; export it again", index.dump());
    }
  }
  for (const auto& [child, parent] : parents) {
    int depth = 1;
    for (auto above = parents.find(child); above != parents.end(); above = parents.find(above->second)) {
      if (++depth > kMostNodeDepth)
        throw InputError("its nodes are nested more than {} deep, which is the limit; flatten them", kMostNodeDepth);
    }
  }
  for (const Json& scene : member(root, "scenes")) {
    std::set<const Json*> roots;
    for (const Json& index : member(scene, "nodes")) {
      if (parents.contains(&item(nodes, index)) || !roots.insert(&item(nodes, index)).second)
        throw InputError("a scene lists its node {} twice; export it again", index.dump());
    }
  }
}

MeshSize size_of(const Json& mesh, const Json& accessors) {
  constexpr int kTriangleList = 4;  // the later modes are strips and fans, with a triangle for each corner
  const auto count = [&](const Json& accessor) {
    const Json& number = member(item(accessors, accessor), "count");
    return number.is_number_unsigned() ? number.get<double>() : 0;
  };
  MeshSize size;
  for (const Json& primitive : member(mesh, "primitives")) {
    const double vertices = count(member(member(primitive, "attributes"), "POSITION"));
    const double corners = primitive.contains("indices") ? count(primitive["indices"]) : vertices;
    size.vertices += vertices;
    size.triangles += member(primitive, "mode") > kTriangleList ? corners : corners / 3;
  }
  return size;
}

}  // namespace

MeshSize measure_gltf(std::string_view file) {
  constexpr double kParsedBytesPerByte = 4;
  // Only counts are read, and some exporters write names that are not UTF-8.
  Bytes text(json_of(file));
  std::ranges::replace_if(text, [](unsigned char byte) { return byte > 0x7F; }, ' ');
  const MemoryReservation parsed(kParsedBytesPerByte * static_cast<double>(text.size()));
  const Json root = Json::parse(text, nullptr, false);
  if (root.is_discarded()) throw InputError("it is damaged or cut short; export it again as one .glb");
  require_shallow(root, kMostJsonDepth);
  require_shallow_trees(root);

  std::map<const Json*, double> instances;
  for (const Json& node : member(root, "nodes")) ++instances[&item(member(root, "meshes"), member(node, "mesh"))];
  MeshSize total;
  for (const auto& [mesh, count] : instances) {
    const MeshSize one = size_of(*mesh, member(root, "accessors"));
    total = {total.vertices + count * one.vertices, total.triangles + count * one.triangles};
  }
  return total;
}

}  // namespace glint
