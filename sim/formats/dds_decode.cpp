#include <Imath/half.h>

#include <bit>
#include <cstring>

#include "sim/formats/dds.h"
#include "sim/formats/other_images.h"
#include "sim/texture/colour.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

using BlockChannel = std::array<float, 16>;
using Block = std::array<BlockChannel, 4>;

uint64_t read_bytes(const char* from, size_t count) {
  uint64_t value = 0;
  std::memcpy(&value, from, count);
  return value;
}

// BC1's colours, which BC2 and BC3 share.
void decode_colours(uint64_t bits, bool may_be_transparent, Block& block) {
  const std::array<unsigned, 2> ends = {static_cast<uint16_t>(bits), static_cast<uint16_t>(bits >> 16)};
  const bool three_colours = may_be_transparent && ends[0] <= ends[1];
  for (int c = 0; c < 4; ++c) {
    const auto expand = [&](unsigned end) {
      const unsigned five = c == 0 ? end >> 11 : end & 31;
      const unsigned six = end >> 5 & 63;
      return c == 3 ? 255 : c == 1 ? six << 2 | six >> 4 : five << 3 | five >> 2;
    };
    const unsigned a = expand(ends[0]);
    const unsigned b = expand(ends[1]);
    const std::array palette = {from_byte(a), from_byte(b), from_byte(three_colours ? (a + b) / 2 : (2 * a + b) / 3),
                                from_byte(three_colours ? 0 : (a + 2 * b) / 3)};
    for (int i = 0; i < 16; ++i) block[c][i] = palette[bits >> (32 + 2 * i) & 3];
  }
}

// BC4, to float: Direct3D 11.3 §19.5.
void decode_ramp(uint64_t bits, bool is_signed, BlockChannel& values) {
  const auto end = [&](int shift) {
    const int byte = static_cast<int>(bits >> shift & 255);
    return is_signed && byte > 127 ? byte - 256 : byte;
  };
  const int steps = end(0) > end(8) ? 7 : 5;
  const int a = std::max(end(0), -127);
  const int b = std::max(end(8), -127);
  const int full = is_signed ? 127 : 255;
  const auto between = [&](int step) {
    return static_cast<float>((steps - step) * a + step * b) / static_cast<float>(steps * full);
  };
  std::array<float, 8> palette = {between(0), between(steps), 0, 0, 0, 0, is_signed ? -1.F : 0.F, 1};
  for (int step = 1; step < steps; ++step) palette[step + 1] = between(step);
  for (int i = 0; i < 16; ++i) values[i] = palette[bits >> (16 + 3 * i) & 7];
}

void decode_block(const TexelLayout& layout, const char* bytes, Block& block) {
  const uint64_t first = read_bytes(bytes, 8);
  if (layout.blocks == Blocks::kBc1) return decode_colours(first, true, block);
  if (layout.blocks == Blocks::kBc4) return decode_ramp(first, layout.is_signed, block[0]);
  const uint64_t second = read_bytes(bytes + 8, 8);
  if (layout.blocks == Blocks::kBc5) {
    decode_ramp(first, layout.is_signed, block[0]);
    return decode_ramp(second, layout.is_signed, block[1]);
  }
  decode_colours(second, false, block);
  if (layout.blocks == Blocks::kBc3) return decode_ramp(first, false, block[3]);
  for (int i = 0; i < 16; ++i) block[3][i] = static_cast<float>(first >> 4 * i & 15) / 15;
}

void decode_block_row(const TexelLayout& layout, const char* bytes, const Rect& rows, const RasterLevel& level) {
  Block block{};
  for (int x = rows.x0; x < rows.x1; x += 4, bytes += 2 * static_cast<ptrdiff_t>(layout.bits)) {
    decode_block(layout, bytes, block);
    for (int c = 0; c < (layout.grey ? 1 : 4); ++c) {
      for (int y = rows.y0; level[c] && y < rows.y1; ++y) {
        // A block that hangs over the edge ends in the row's padding.
        std::memcpy(level[c]->at(x, y), &block[c][4 * static_cast<size_t>(y - rows.y0)], 4 * sizeof(float));
      }
    }
  }
}

void decode_field(const TexelLayout& layout, BitField field, const char* texels, int count, float* out) {
  const size_t stride = layout.bits / 8;
  const char* first = texels + field.offset / 8;
  if (field.width == 8 && field.offset % 8 == 0 && !layout.is_signed) {
    for (int i = 0; i < count; ++i) out[i] = from_byte(static_cast<unsigned char>(first[i * stride]));
    return;
  }
  const int shift = field.offset % 8;
  const int64_t most = (int64_t{1} << field.width) - 1;
  for (int i = 0; i < count; ++i) {
    const int64_t code =
        static_cast<int64_t>(read_bytes(first + i * stride, (shift + field.width + 7) / 8) >> shift) & most;
    if (layout.is_float) {
      out[i] = field.width == 16 ? imath_half_to_float(code) : std::bit_cast<float>(static_cast<uint32_t>(code));
    } else if (layout.is_signed) {
      const int64_t half = std::max<int64_t>(1, most / 2);
      out[i] = std::max(-1.F, static_cast<float>(code > half ? code - most - 1 : code) / static_cast<float>(half));
    } else {
      out[i] = static_cast<float>(code) / static_cast<float>(most);
    }
  }
}

}  // namespace

RasterLevel decode_texels(const TexelLayout& layout, std::string_view bytes, const Rect& rect,
                          const ChannelSet& wanted) {
  if (layout.blocks == Blocks::kBc7) {
    return decode_texels(rgba8_layout(), decode_bc7(bytes, rect.size()), rect, wanted);
  }
  ChannelSet present{};
  std::ranges::transform(layout.fields, present.begin(), [](BitField field) { return field.width > 0; });
  RasterLevel level = allocate_level(rect, wanted, present, layout.grey);
  const int step = layout.blocks == Blocks::kNone ? 1 : 4;
  parallel_rows(rect.y0, rect.y1, band_rows(rect), [&](int first, int last) {
    for (int y = first; y < last; y += step) {
      const char* row = bytes.data() + layout.bytes({rect.width(), y - rect.y0});
      if (step == 4) decode_block_row(layout, row, rect.rows(y, std::min(y + 4, rect.y1)), level);
      for (int c = 0; step == 1 && c < 4; ++c) {
        const bool repeats_red = layout.grey && (c == 1 || c == 2);
        if (level[c] && !repeats_red) decode_field(layout, layout.fields[c], row, rect.width(), level[c]->row(y));
      }
    }
  });
  return level;
}

std::vector<RasterLevel> sample_texels(const TexelLayout& layout, std::string_view bytes, Size size) {
  constexpr int kMostBands = 32;
  const int block_rows = (size.height + 3) / 4;
  const int count = std::min(kMostBands, block_rows);
  std::vector<RasterLevel> bands;
  for (int band = 0; band < count; ++band) {
    const int top = (2 * band + 1) * block_rows / (2 * count) * 4;
    const Rect rect = {0, 0, size.width, std::min(4, size.height - top)};
    bands.push_back(decode_texels(layout, bytes.substr(layout.bytes({size.width, top}), layout.bytes(rect.size())),
                                  rect, kAllChannels));
  }
  return bands;
}

Raster decode_dds(std::string_view file, const ChannelSet& wanted) {
  const DdsHeader header = read_dds_header(file, file.size());
  Raster raster{header.info, {}, sample_texels(header.layout, file.substr(header.data_offset), header.info.size)};
  size_t offset = header.data_offset;
  for (int level = 0; level < header.info.level_count; ++level) {
    const Size size = header.info.size.at_level(level);
    const size_t length = header.layout.bytes(size);
    raster.levels.push_back(decode_texels(header.layout, file.substr(offset, length), Rect::of(size), wanted));
    offset += length;
  }
  return raster;
}

}  // namespace glint
