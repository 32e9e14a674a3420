// Reads any image file, by the ending of its name. Errors name the file.
#pragma once

#include "sim/core/files.h"
#include "sim/formats/raster.h"

namespace glint {

bool names_an_image(const Path& path);

// Decodes no texels.
RasterInfo probe_image(const InputFile& file);

// It may decode more channels than are wanted.
Raster read_image(const InputFile& file, const ChannelSet& wanted);

}  // namespace glint
