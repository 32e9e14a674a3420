#include <cstring>

#include "sim/formats/block_encoder.h"
#include "sim/formats/dds.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

void encode_block_row(const TexelLayout& layout, const ByteImage& image, int top, unsigned char* out) {
  const Rect whole = Rect::of(image.size);
  const size_t channels = image.channel_count;
  const ptrdiff_t block_bytes = 2 * static_cast<ptrdiff_t>(layout.bits);
  std::array<unsigned char, 64> texels{};
  std::array<unsigned char, 64> previous{};
  for (int left = 0; left < whole.x1; left += 4, out += block_bytes) {
    for (int row = 0; row < 4; ++row) {
      const unsigned char* from = &image.bytes[whole.index(left, std::min(top + row, whole.y1 - 1)) * channels];
      const size_t inside = std::min(4, whole.x1 - left) * channels;
      unsigned char* to = &texels[4 * channels * row];
      std::memcpy(to, from, inside);
      for (size_t i = inside; i < 4 * channels; ++i) to[i] = to[i - channels];  // repeats the edge
    }
    if (left > 0 && texels == previous) {  // most of a window is plain
      std::memcpy(out, out - block_bytes, block_bytes);
    } else {
      // BC4 is one ramp, and BC5 two; BC3 is a ramp for alpha, then the colours.
      const uint64_t first = encode_ramp(&texels[channels == 4 ? 3 : 0], channels);
      const uint64_t second = channels == 4   ? encode_colours(texels.data())
                              : channels == 2 ? encode_ramp(&texels[1], channels)
                                              : 0;
      std::memcpy(out, std::array{first, second}.data(), block_bytes);
    }
    previous = texels;
  }
}

}  // namespace

Bytes encode_texels(const TexelLayout& layout, const ByteImage& image) {
  const Rect whole = Rect::of(image.size);
  Bytes bytes(layout.bytes(image.size), '\0');
  parallel_rows(0, whole.y1, band_rows(whole), [&](int first, int last) {
    const auto row = [&](int y) {
      return reinterpret_cast<unsigned char*>(bytes.data()) + layout.bytes({whole.x1, y});
    };
    if (layout.blocks != Blocks::kNone) {
      for (int top = first; top < last; top += 4) encode_block_row(layout, image, top, row(top));
    } else {
      widen_texels(&image.bytes[whole.index(0, first) * image.channel_count], image.channel_count,
                   whole.rows(first, last).area(), 4, row(first));
    }
  });
  return bytes;
}

}  // namespace glint
