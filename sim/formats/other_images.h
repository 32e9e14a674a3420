// TGA, TIFF, JPEG, WebP, BMP, HDR, GIF and BC7, through the image module.
#pragma once

#include "sim/formats/image_module.h"

namespace glint {

void decode_by_module(const char* format, std::string_view file, const LevelSink& room_for);

// To RGBA8.
Bytes decode_bc7(std::string_view blocks, Size size);

// It holds one frame at a time.
Bytes encode_gif(size_t count, const std::function<ByteImage(size_t)>& frame);

}  // namespace glint
