// DDS texels: decoding as a GPU does, and encoding.
#pragma once

#include "sim/formats/dds_header.h"

namespace glint {

Raster decode_dds(std::string_view file, const ChannelSet& wanted);

// One level, or a part of one that starts on a block's corner. `bytes` holds `layout.bytes(rect.size())`.
RasterLevel decode_texels(const TexelLayout& layout, std::string_view bytes, const Rect& rect,
                          const ChannelSet& wanted);

// Evenly spread bands of a level, with every channel.
std::vector<RasterLevel> sample_texels(const TexelLayout& layout, std::string_view bytes, Size size);

// From 1, 2 or 4 channels to RGBA8, or to BC4, BC5 or BC3 in that order.
Bytes encode_texels(const TexelLayout& layout, const ByteImage& image);

}  // namespace glint
