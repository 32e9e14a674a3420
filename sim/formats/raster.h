// An image file's contents, before any map gives them a meaning.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/texture/plane.h"

namespace glint {

// Which of R, G, B and A to decode.
using ChannelSet = std::array<bool, 4>;
constexpr ChannelSet kAllChannels = {true, true, true, true};

// What a file says of its transfer curve.
enum class CurveTag : std::uint8_t { kNone, kSrgb, kLinear };

struct RasterInfo {
  Size size;
  int level_count = 1;
  CurveTag tag = CurveTag::kNone;
  bool is_signed = false;  // values span [−1, 1]
  bool is_float = false;
  std::array<int, 2> normal_channels = {0, 1};
  double gpu_bits_per_texel = 32;
  bool premultiplied = false;
  bool is_gpu_texture = false;  // so a GPU would have no mips but those that it holds
};

// Codes are scaled to [0, 1]. A channel that the file lacks is null; grey fills R, G and B with one plane.
using RasterLevel = std::array<std::shared_ptr<Plane>, 4>;

struct Raster {
  RasterInfo info;
  std::vector<RasterLevel> levels;
  std::vector<RasterLevel> sample{};  // some bands of level 0, with all of its channels
};

// Interleaved bytes, row by row.
struct ByteImage {
  Size size;
  int channel_count = 1;
  Buffer<unsigned char> bytes{};
};

// Allocates the wanted ones of the channels that a file has.
RasterLevel allocate_level(const Rect& rect, const ChannelSet& wanted, const ChannelSet& present, bool grey);

// To 3 or 4 channels: one becomes grey, two become a normal with its z, and alpha is opaque where there was none.
void widen_texels(const unsigned char* from, int from_channels, size_t count, int to_channels, unsigned char* to);

[[noreturn]] void refuse_image(const std::string& cause);

// Throws an InputError unless the size is within the limits.
void check_size(int64_t width, int64_t height);

}  // namespace glint
