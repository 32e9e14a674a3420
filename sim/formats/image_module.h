// What the module that links OpenImageIO offers. That library takes longer to load than a whole table takes to measure,
// so the module is loaded on first use. It calls nothing of ours, and throws std::invalid_argument on a bad file.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "sim/formats/raster.h"

namespace glint {

// One level, interleaved: bytes or 16-bit words where the file has them, otherwise floats.
struct Interleaved {
  Size size;
  int channel_count = 0;
  int bits = 8;
  bool premultiplied = false;
};

// Gives room for a level's texels, or null to pass over them.
using LevelSink = std::function<char*(const Interleaved&)>;

// `format` is OpenImageIO's name for it. Calls `room_for` on each level in turn.
using ImageDecoder = void (*)(const char* format, std::string_view file, const LevelSink& room_for);

}  // namespace glint
