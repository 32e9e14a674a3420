// How large a glTF scene is, from its JSON alone. Assimp recurses through nodes and copies each instance, so a small
// file could overflow its stack or fill the memory before anything could be checked.
#pragma once

#include <string_view>

namespace glint {

constexpr int kMostNodeDepth = 1000;

struct MeshSize {
  double vertices = 0;
  double triangles = 0;
};

// Of a .gltf or a .glb, with every instance counted. Nesting past the limit, or nodes that are no tree, are an
// InputError.
MeshSize measure_gltf(std::string_view file);

}  // namespace glint
