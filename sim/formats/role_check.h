// Whether a file holds what its role needs. This is the one place that judges it.
#pragma once

#include "sim/formats/map_reader.h"

namespace glint {

// Throws an InputError that names the cause and the setting, where reading the file as asked would give a wrong figure.
void check_role(const MapFile& file, const Raster& raster);

// Whether the normals would fit the mask's flakes far better with their rows flipped.
bool fits_only_when_flipped(const Material& material);

}  // namespace glint
