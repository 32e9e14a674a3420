// From trees to typed values. A reader resolves its tree in place: see Fields.
#pragma once

#include "experiments/harness/config/yaml/fields.h"
#include "experiments/harness/config/yaml/inputs.h"
#include "experiments/harness/model/experiment.h"

namespace glint {

// The mapping of a material that a node gives or names: a YAML file, a built-in name, a folder, an image or a
// WolvenKit material. Its regions have their default names, so that a setting can name them.
Node load_material(const Node& reference, const Reading& reading);
MaterialSpec read_material(Node& material, const Reading& reading);

// The parts of `read_material`.
void read_regions(Node& list, const Reading& reading, MaterialSpec& spec);
MapSpec read_map_spec(Node& node, const MapRole& role, const Reading& reading);
MapSpecs read_map_specs(Node& node, std::string_view what, const Reading& reading);
void read_decal(Node& node, const Reading& reading, MaterialSpec& spec);
void read_texture(Node& node, bool has_regions, MaterialSpec& spec);

// A material for a folder of images, or for one, by the names that artists' tools give them.
Node material_from_folder(const Node& reference, const Path& folder, Inputs& inputs);
Node maps_by_name(const Node& reference, const Path& folder);
Node material_from_image(const Node& reference, const Path& image);
// A material for a .mi.json, with the textures that lie near it; and its `decal` alone.
bool names_a_game_material(const Path& path);
Node material_from_game(const Path& path, Inputs& inputs);
Node decal_from_game(const Path& path, Inputs& inputs);

// Rewrites what format 1 meant differently.
void migrate_material(Node& material);

// The whole mapping of a profile that a node names or gives, with its `base` beneath it.
Node load_profile(const Node& reference, Inputs& inputs);
Profile read_profile(Node& node);

constexpr std::array<std::string_view, 8> kSetupKeys = {"view",    "lid",       "lights", "motion",
                                                        "storage", "threshold", "skip",   "fit_effort"};
// From a mapping of those keys.
Setup read_setup(Node& node, Inputs& inputs);
std::vector<Light> read_lights(Node& node, Inputs& inputs);
// A framing for each camera that `camera` describes.
std::vector<Scale> read_cameras(Node& node);
// Gives a material the scale of the mesh that it lies on.
void lay_on_mesh(const Mesh& mesh, MaterialSpec& spec);

constexpr Range kAzimuth = {-360, 360};
// [off normal, azimuth], or the first alone.
Direction as_direction(const Node& node, double most_off_normal_deg);

std::vector<Expectation> read_expectations(Node& list);
Published read_published(Node& node);

// A metric of the simulator's, or one that counts a recipe's flakes.
std::string as_metric(const Node& node);
// Nothing, if no chain of ours has that name.
std::optional<ChainSpec> built_in_chain(std::string_view name);
Scale as_level(const Node& node);
Scale as_framing(const Node& node);

}  // namespace glint
