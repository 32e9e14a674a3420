// From a material's tree to its typed value. A reader resolves its tree in place: see Fields.
#pragma once

#include "experiments/harness/config/yaml/fields.h"
#include "experiments/harness/config/yaml/inputs.h"
#include "sim/scene/mesh.h"

namespace glint {

// The mapping of a material that a node gives or names: a YAML file, a built-in name, a folder, an image or a
// WolvenKit material. Its regions have their default names, so that a setting can name them.
Node load_material(const Node& reference, Inputs& inputs, std::span<const uint64_t> seeds);
void add_default_regions(Node& material);
// Rewrites what format 1 meant differently.
void migrate_material(Node& material);

// A mesh gives the material its scale.
MaterialSpec read_material(Node& material, const Reading& reading, const Mesh* mesh = nullptr);

// The parts of `read_material`.
void read_regions(Node& list, const Reading& reading, MaterialSpec& spec);
MapSpec read_map_spec(Node& node, const MapRole& role, const Reading& reading);
// It finishes the fields.
MapSet read_map_set(Fields& fields, const Reading& reading);
void read_decal(Node& node, const Reading& reading, MaterialSpec& spec);
void read_texture(Node& node, bool has_regions, MaterialSpec& spec);
void lay_on_mesh(const Mesh& mesh, MaterialSpec& spec);

}  // namespace glint
