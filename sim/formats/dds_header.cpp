#include "sim/formats/dds_header.h"

#include <bit>
#include <cstring>
#include <optional>

#include "sim/core/error.h"

namespace glint {
namespace {

// The header's 32-bit words, counted from the magic number.
enum Word : std::uint8_t {
  kMagic = 0,
  kHeaderSize = 1,
  kFlags = 2,
  kHeight = 3,
  kWidth = 4,
  kPitch = 5,
  kDepth = 6,
  kMipCount = 7,
  kToolNote = 11,
  kFormatSize = 19,
  kFormatFlags = 20,
  kFourCc = 21,
  kBitCount = 22,
  kRedMask = 23,
  kCaps = 27,
  kCaps2 = 28,
  kLegacyWords = 32,
  kDxgiFormat = 32,
  kDimension = 33,
  kMiscFlags = 34,
  kArraySize = 35,
  kAlphaMode = 36,
  kWordCount = 37
};
using Words = std::array<uint32_t, kWordCount>;

constexpr uint32_t kHasAlpha = 0x1, kAlphaOnly = 0x2, kHasFourCc = 0x4, kYuv = 0x200, kPaletted = 0x28,
                   kLuminance = 0x20000, kBumpMap = 0x80000, kNvidiaSrgb = 0x40000000, kNormalMap = 0x80000000;
constexpr uint32_t kPremultiplied = 2;
constexpr uint32_t kSizeFormatAndMips = 0x21007, kHasPitch = 0x8, kHasLinearSize = 0x80000, kMippedTexture = 0x401008;
constexpr uint32_t kCubeMap = 0x200, kVolume = 0x200000, kDx10Cube = 0x4, kTexture2d = 3, kTexture3d = 4;

// In a study of format 2, it marks the copy of a caller's array, for which no importer has decided on mips.
constexpr std::string_view kBareLevelNote = "GSL0";

constexpr uint32_t code(std::string_view letters) {
  return letters[0] | letters[1] << 8 | letters[2] << 16 | static_cast<uint32_t>(letters[3]) << 24;
}

enum class Number : std::uint8_t { kUnsigned, kSigned, kFloat };

TexelLayout even_layout(int channels, int width, Number number = Number::kUnsigned) {
  TexelLayout layout{Blocks::kNone, channels * width, {}, number == Number::kSigned, number == Number::kFloat,
                     channels == 1};
  for (int c = 0; c < channels; ++c) layout.fields[c] = {c * width, width};
  return layout;
}

TexelLayout masked_layout(uint32_t bits, const std::array<uint32_t, 4>& masks) {
  if (bits == 0 || bits > 32 || bits % 8 != 0) throw InputError("DDS texels of {} bits are not supported", bits);
  TexelLayout layout{Blocks::kNone, static_cast<int>(bits)};
  for (int c = 0; c < 4; ++c) {
    if (masks[c] == 0) continue;
    layout.fields[c] = {std::countr_zero(masks[c]), std::popcount(masks[c])};
    if (std::bit_width(masks[c]) > layout.bits ||
        !std::has_single_bit((uint64_t{masks[c]} >> layout.fields[c].offset) + 1)) {
      throw InputError("the DDS header's channel masks are damaged; export the file again");
    }
  }
  layout.grey = masks[0] != 0 && (masks[1] == 0 || masks[1] == masks[0]) && (masks[2] == 0 || masks[2] == masks[0]);
  return layout;
}

TexelLayout dxgi_layout(uint32_t format) {
  constexpr std::array<uint32_t, 4> kBgra = {0xff0000, 0xff00, 0xff, 0xff000000};
  // clang-format off
  switch (format) {
    case 1: case 2: return even_layout(4, 32, Number::kFloat);
    case 5: case 6: return even_layout(3, 32, Number::kFloat);
    case 10: return even_layout(4, 16, Number::kFloat);
    case 9: case 11: return even_layout(4, 16);
    case 13: return even_layout(4, 16, Number::kSigned);
    case 15: case 16: return even_layout(2, 32, Number::kFloat);
    case 23: case 24: return masked_layout(32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000});
    case 27: case 28: case 29: return rgba8_layout();
    case 31: return even_layout(4, 8, Number::kSigned);
    case 34: return even_layout(2, 16, Number::kFloat);
    case 33: case 35: return even_layout(2, 16);
    case 37: return even_layout(2, 16, Number::kSigned);
    case 39: case 41: return even_layout(1, 32, Number::kFloat);
    case 48: case 49: return even_layout(2, 8);
    case 51: return even_layout(2, 8, Number::kSigned);
    case 54: return even_layout(1, 16, Number::kFloat);
    case 53: case 56: return even_layout(1, 16);
    case 58: return even_layout(1, 16, Number::kSigned);
    case 60: case 61: return even_layout(1, 8);
    case 63: return even_layout(1, 8, Number::kSigned);
    case 65: return masked_layout(8, {0, 0, 0, 0xff});
    case 70: case 71: case 72: return block_layout(Blocks::kBc1);
    case 73: case 74: case 75: return block_layout(Blocks::kBc2);
    case 76: case 77: case 78: return block_layout(Blocks::kBc3);
    case 79: case 80: case 81: return block_layout(Blocks::kBc4, format == 81);
    case 82: case 83: case 84: return block_layout(Blocks::kBc5, format == 84);
    case 85: return masked_layout(16, {0xf800, 0x7e0, 0x1f, 0});
    case 86: return masked_layout(16, {0x7c00, 0x3e0, 0x1f, 0x8000});
    case 87: case 90: case 91: return masked_layout(32, kBgra);
    case 88: case 92: case 93: return masked_layout(32, {kBgra[0], kBgra[1], kBgra[2], 0});
    case 94: case 95: case 96: throw InputError("BC6H is not supported; save it as BC7 or uncompressed");
    case 97: case 98: case 99: return block_layout(Blocks::kBc7);
    case 115: return masked_layout(16, {0xf00, 0xf0, 0xf, 0xf000});
    case 26: throw InputError("R11G11B10_FLOAT is not supported; save it as R16G16B16A16_FLOAT");
    case 67: throw InputError("R9G9B9E5_SHAREDEXP is not supported; save it as R16G16B16A16_FLOAT");
    default: throw InputError("DXGI format {} is not supported; save it as R8G8B8A8_UNORM", format);
  }
  // clang-format on
}

CurveTag dxgi_tag(uint32_t format) {
  const auto among = [&](std::initializer_list<uint32_t> formats) { return std::ranges::contains(formats, format); };
  if (among({29, 72, 75, 78, 91, 93, 99})) return CurveTag::kSrgb;
  const bool typeless = among({9, 23, 27, 33, 48, 53, 60, 70, 73, 76, 79, 82, 90, 92, 97});
  return typeless ? CurveTag::kNone : CurveTag::kLinear;
}

uint32_t dxgi_of_four_cc(uint32_t four_cc) {
  constexpr std::array<std::pair<uint32_t, uint32_t>, 21> kFormats = {
      {{code("DXT1"), 71}, {code("DXT2"), 74}, {code("DXT4"), 77},
       {code("DXT3"), 74}, {code("DXT5"), 77}, {code("RXGB"), 77},
       {code("ATI1"), 80}, {code("BC4U"), 80}, {code("BC4S"), 81},
       {code("ATI2"), 83}, {code("BC5U"), 83}, {code("A2XY"), 83},
       {code("BC5S"), 84}, {36, 11},           {110, 13},
       {111, 54},          {112, 34},          {113, 10},
       {114, 41},          {115, 16},          {116, 2}}};
  for (const auto& [known, format] : kFormats) {
    if (known == four_cc) return format;
  }
  std::string name(4, ' ');
  std::memcpy(name.data(), &four_cc, 4);
  if (std::ranges::any_of(name, [](char letter) { return letter < ' ' || letter > '~'; }))
    name = fmt::format("number {}", four_cc);
  throw InputError("the DDS format {} is not supported; save it as DXT5, BC7 or uncompressed", name);
}

void read_legacy_format(const Words& words, DdsHeader& header) {
  const uint32_t flags = words[kFormatFlags];
  if ((flags & kNvidiaSrgb) != 0) header.info.tag = CurveTag::kSrgb;
  if ((flags & kHasFourCc) != 0) {
    if (words[kToolNote] == code("YCG1") || words[kToolNote] == code("YCG2")) {
      throw InputError("YCoCg DXT5 is not supported, as a GPU would not decode it; save it as plain DXT5");
    }
    header.layout = dxgi_layout(dxgi_of_four_cc(words[kFourCc]));
    const bool swizzled = words[kFourCc] == code("RXGB") || words[kBitCount] == code("xGxR") ||
                          words[kBitCount] == code("xGBR") || words[kBitCount] == code("A2D5") ||
                          (flags & kNormalMap) != 0;
    if (header.layout.blocks == Blocks::kBc3 && swizzled) header.info.normal_channels = {3, 1};
    header.info.premultiplied = words[kFourCc] == code("DXT2") || words[kFourCc] == code("DXT4");
    if (header.layout.is_float) header.info.tag = CurveTag::kLinear;
    return;
  }
  if ((flags & (kYuv | kPaletted)) != 0) throw InputError("YUV and paletted DDS are not supported; save it as RGBA");
  std::array<uint32_t, 4> masks{};
  std::copy_n(&words[kRedMask], 4, masks.begin());
  if ((flags & (kHasAlpha | kAlphaOnly | kBumpMap)) == 0) masks[3] = 0;
  if ((flags & kLuminance) != 0) {
    masks[1] = masks[2] = 0;
    // Pillow writes masks that lie outside the texel.
    if (words[kBitCount] == 8 && masks[0] == 0xff000000) masks = {0xff, 0, 0, 0};
    if (words[kBitCount] == 16 && masks[3] == 0xff000000) masks = {0xff, 0, 0, 0xff00};
  }
  if (masks == std::array<uint32_t, 4>{}) throw InputError("the DDS header names no channels; export the file again");
  header.layout = masked_layout(words[kBitCount], masks);
  header.layout.is_signed = (flags & kBumpMap) != 0;
}

}  // namespace

size_t TexelLayout::bytes(Size level) const {
  if (blocks != Blocks::kNone) level = {(level.width + 3) / 4 * 4, (level.height + 3) / 4 * 4};
  return level.area() * bits / 8;
}

TexelLayout rgba8_layout() { return even_layout(4, 8); }

TexelLayout block_layout(Blocks blocks, bool is_signed) {
  const int channels = blocks == Blocks::kBc4 ? 1 : blocks == Blocks::kBc5 ? 2 : 4;
  TexelLayout layout = even_layout(channels, 8, is_signed ? Number::kSigned : Number::kUnsigned);
  layout.blocks = blocks;
  layout.bits = blocks == Blocks::kBc1 || blocks == Blocks::kBc4 ? 4 : 8;
  return layout;
}

DdsHeader read_dds_header(std::string_view start, size_t file_bytes) {
  Words words{};
  start.copy(reinterpret_cast<char*>(words.data()), sizeof(words));
  if (words[kMagic] != code("DDS ")) throw InputError("it is not a DDS file; give it the ending of its real format");
  const bool dx10 = (words[kFormatFlags] & kHasFourCc) != 0 && words[kFourCc] == code("DX10");
  DdsHeader header;
  header.data_offset = sizeof(uint32_t) * (dx10 ? kWordCount : kLegacyWords);
  if (start.size() < header.data_offset) throw InputError("it is truncated inside its header; export it again");
  const auto refuse = [](bool found, std::string_view what) {
    if (found) throw InputError("{} is not supported; save one 2D texture", what);
  };
  refuse((words[kCaps2] & kCubeMap) != 0 || (dx10 && (words[kMiscFlags] & kDx10Cube) != 0), "a cube map");
  refuse((words[kCaps2] & kVolume) != 0 || (dx10 && words[kDimension] == kTexture3d), "a volume texture");
  refuse(dx10 && words[kArraySize] > 1, "a texture array");
  check_size(words[kWidth], words[kHeight]);
  RasterInfo& info = header.info;
  info.size = {static_cast<int>(words[kWidth]), static_cast<int>(words[kHeight])};
  if (words[kMipCount] > static_cast<uint32_t>(info.size.full_levels())) {
    throw InputError("its header lists {} mip levels, but its size allows {}; export it again", words[kMipCount],
                     info.size.full_levels());
  }
  info.level_count = std::max(1, static_cast<int>(words[kMipCount]));
  if (dx10) {
    header.layout = dxgi_layout(words[kDxgiFormat]);
    info.tag = dxgi_tag(words[kDxgiFormat]);
    info.premultiplied = (words[kAlphaMode] & 7) == kPremultiplied;
  } else {
    read_legacy_format(words, header);
  }
  info.is_gpu_texture = words[kToolNote] != code(kBareLevelNote);
  info.is_signed = header.layout.is_signed;
  info.is_float = header.layout.is_float;
  info.gpu_bits_per_texel = header.layout.bits == 24 ? 32 : header.layout.bits;
  size_t promised = header.data_offset;
  for (int level = 0; level < info.level_count; ++level) promised += header.layout.bytes(info.size.at_level(level));
  if (promised > file_bytes) {
    throw InputError("it is truncated: its header promises {} bytes, and it has {}; export it again", promised,
                     file_bytes);
  }
  return header;
}

std::string write_dds_header(const TexelLayout& layout, Size size, int level_count, bool srgb) {
  const bool compressed = layout.blocks != Blocks::kNone;
  Words words{};
  words[kMagic] = code("DDS ");
  words[kHeaderSize] = 124;
  words[kFlags] = kSizeFormatAndMips | (compressed ? kHasLinearSize : kHasPitch);
  words[kHeight] = size.height;
  words[kWidth] = size.width;
  words[kPitch] = layout.bytes(compressed ? size : Size{size.width, 1});
  words[kDepth] = 1;
  words[kMipCount] = level_count;
  words[kFormatSize] = 32;
  words[kFormatFlags] = kHasFourCc;
  // Single channels and normals take the legacy names, which every reader knows. Only DX10 can say sRGB.
  const bool dx10 = layout.blocks != Blocks::kBc4 && layout.blocks != Blocks::kBc5;
  words[kFourCc] = code(dx10 ? "DX10" : layout.blocks == Blocks::kBc4 ? "ATI1" : "ATI2");
  words[kCaps] = kMippedTexture;
  words[kDxgiFormat] = (layout.blocks == Blocks::kBc7 ? 98 : compressed ? 77 : 28) + (srgb ? 1 : 0);
  words[kDimension] = kTexture2d;
  words[kArraySize] = 1;
  return {reinterpret_cast<const char*>(words.data()), sizeof(uint32_t) * (dx10 ? kWordCount : kLegacyWords)};
}

}  // namespace glint
