// The layouts of DDS texels, and the headers that name them.
#pragma once

#include <string>
#include <string_view>

#include "sim/formats/raster.h"

namespace glint {

constexpr size_t kMostDdsHeaderBytes = 148;

enum class Blocks : std::uint8_t { kNone, kBc1, kBc2, kBc3, kBc4, kBc5, kBc7 };

// Where a channel lies in an uncompressed texel, in bits. A width of 0: absent.
struct BitField {
  int offset = 0;
  int width = 0;
};

struct TexelLayout {
  Blocks blocks = Blocks::kNone;
  int bits = 0;  // a texel
  std::array<BitField, 4> fields{};
  bool is_signed = false;
  bool is_float = false;
  bool grey = false;

  size_t bytes(Size level) const;
};

struct DdsHeader {
  RasterInfo info;
  TexelLayout layout;
  size_t data_offset = 0;
};

// Throws an InputError for a header that is damaged, names a format that we do not read, or promises more than
// `file_bytes`. `start` is the file's first kMostDdsHeaderBytes or more.
DdsHeader read_dds_header(std::string_view start, size_t file_bytes);

// For RGBA8, BC3, BC4, BC5 or BC7.
std::string write_dds_header(const TexelLayout& layout, Size size, int level_count, bool srgb);

TexelLayout rgba8_layout();
TexelLayout block_layout(Blocks blocks, bool is_signed = false);

}  // namespace glint
