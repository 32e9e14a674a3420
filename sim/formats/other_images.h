// TGA, TIFF, JPEG, WebP, BMP, HDR and BC7, through the image module.
#pragma once

#include "sim/formats/image_module.h"

namespace glint {

void decode_by_module(const char* format, std::string_view file, const LevelSink& room_for);

// To RGBA8.
Bytes decode_bc7(std::string_view blocks, Size size);

}  // namespace glint
