// PNG, through libpng. Its gamma and colour chunks are ignored: a map's role sets its curve.
#pragma once

#include "sim/formats/image_module.h"

namespace glint {

void decode_png(std::string_view file, const LevelSink& room_for);

Bytes encode_png(const ByteImage& image);

}  // namespace glint
