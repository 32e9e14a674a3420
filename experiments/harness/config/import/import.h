// Materials for what other tools write: images with telling names, and the game's own files.
#pragma once

#include "experiments/harness/config/yaml/inputs.h"

namespace glint {

// For a folder of images, or for one, by the names that artists' tools give them.
Node material_from_folder(const Node& reference, const Path& folder, Inputs& inputs);
Node maps_by_name(const Node& reference, const Path& folder);
Node material_from_image(const Node& reference, const Path& image);
bool holds_textures(const Path& folder);
// Gives a folder's material.yaml the textures that lie beside it, unless it is a recipe.
void complete_from_folder(Node& material, Inputs& inputs);

// For a .mi.json, with the textures that lie near it; and its `decal` alone.
bool names_a_game_material(const Path& path);
Node material_from_game(const Path& path, Inputs& inputs);
Node decal_from_game(const Path& path, Inputs& inputs);

}  // namespace glint
