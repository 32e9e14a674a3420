// Reads any image file, by the ending of its name. Errors name the file.
#pragma once

#include "sim/formats/raster.h"
#include "sim/support/files.h"

namespace glintsim {

bool names_an_image(const Path& path);

// Reads only the header.
RasterInfo probe_image(const Path& path);

Raster read_image(const Path& path, const ChannelSet& wanted);

}  // namespace glintsim
