// A material of maps, as the text of a file that reads back the same.
#pragma once

#include <map>

#include "experiments/harness/model/material_spec.h"
#include "sim/scene/mesh.h"

namespace glint {

// Its files are named by their paths as they are. The decal has the game's names, to copy into its material. Nothing
// that was only assumed of the scale or the window is written.
std::string to_yaml(const MaterialSpec& spec);

// What that text reads back as. `files` has those that it names, by those names.
MaterialSpec read_back(const std::string& yaml, const std::map<std::string, std::vector<InputFilePtr>>& files,
                       const Mesh* mesh);

}  // namespace glint
