// A material of maps, as the text of a file that reads back the same.
#pragma once

#include "experiments/harness/model/material_spec.h"

namespace glint {

// Its files are named by their paths as they are. The decal has the game's names, to copy into its material. Nothing
// that was only assumed of the scale or the window is written.
std::string to_yaml(const MaterialSpec& spec);

std::string colour_text(const Rgb& colour);

}  // namespace glint
