#include "sim/formats/raster.h"

#include "sim/core/error.h"
#include "sim/texture/material.h"

namespace glint {

RasterLevel allocate_level(const Rect& rect, const ChannelSet& wanted, const ChannelSet& present, bool grey) {
  RasterLevel level;
  for (int c = 0; c < 4; ++c) {
    if (present[c] && wanted[c] && !(grey && c < 3)) level[c] = std::make_shared<Plane>(rect);
  }
  if (grey && (wanted[0] || wanted[1] || wanted[2])) level[0] = level[1] = level[2] = std::make_shared<Plane>(rect);
  return level;
}

void widen_texels(const unsigned char* from, int from_channels, size_t count, int to_channels, unsigned char* to) {
  if (from_channels == to_channels) return static_cast<void>(std::copy_n(from, count * to_channels, to));
  for (size_t i = 0; i < count; ++i, from += from_channels, to += to_channels) {
    to[0] = to[1] = to[2] = from[0];
    if (from_channels == 2) {
      to[1] = from[1];
      to[2] = to_byte(0.5F + 0.5F * normal_z(2 * from_byte(from[0]) - 1, 2 * from_byte(from[1]) - 1));
    }
    if (to_channels == 4) to[3] = 255;
  }
}

void refuse_image(const std::string& cause) {
  throw InputError("it is damaged, or not what its ending says; export it again ({})",
                   cause.substr(0, cause.find('\n')));
}

void check_size(int64_t width, int64_t height) {
  if (width < 1 || height < 1 || width > kMostTexelsPerSide || height > kMostTexelsPerSide) {
    throw InputError("it is {} × {} texels, and a side must be from 1 to {}", width, height, kMostTexelsPerSide);
  }
}

}  // namespace glint
