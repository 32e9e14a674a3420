#include "sim/formats/map_writer.h"

#include "sim/formats/dds.h"
#include "sim/formats/exr.h"
#include "sim/formats/map_reader.h"
#include "sim/formats/png.h"
#include "sim/texture/plane_map.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

void quantise_row(const MapRole& role, int channel, const float* values, int count, unsigned char* out) {
  const size_t stride = role.channel_count;
  if (role.is_colour() && channel < 3) {
    for (int i = 0; i < count; ++i) {  // runs of plain pigment are long, and the curve is slow
      out[i * stride] =
          i > 0 && values[i] == values[i - 1] ? out[(i - 1) * stride] : to_byte(linear_to_srgb(values[i]));
    }
  } else {
    const float scale = role.is_normal() ? 0.5F : 1;
    for (int i = 0; i < count; ++i) out[i * stride] = to_byte(values[i] * scale + (1 - scale));
  }
}

ByteImage quantise(const StoredMap& map, int level, const Rect& rect) {
  const int channels = map.role.channel_count;
  ByteImage image{rect.size(), channels, Buffer<unsigned char>(rect.area() * channels)};
  for (int c = 0; c < channels; ++c) {
    const PlanePtr plane = plane_of(map.chains[c], map.size.at_level(level), rect);
    parallel_rows(rect.y0, rect.y1, band_rows(rect), [&](int first, int last) {
      for (int y = first; y < last; ++y) {
        quantise_row(map.role, c, plane->at(rect.x0, y), rect.width(),
                     &image.bytes[rect.index(rect.x0, y) * channels + c]);
      }
    });
  }
  return image;
}

TexelLayout dds_layout_of(const MapRole& role, bool compressed) {
  if (!compressed) return rgba8_layout();
  return block_layout(role.is_colour() ? Blocks::kBc3 : role.is_normal() ? Blocks::kBc5 : Blocks::kBc4);
}

}  // namespace

Bytes encode_map_exr(const StoredMap& map) {
  std::vector<std::vector<PlanePtr>> levels(map.size.full_levels());
  const bool opaque = map.role.is_colour() && map.chains[3].is_constant() && map.chains[3].constant == 1;
  for (int level = 0; level < std::ssize(levels); ++level) {
    const Size size = map.size.at_level(level);
    for (const MipChain& chain : map.chains.first(opaque ? 3 : map.chains.size())) {
      levels[level].push_back(plane_of(chain, size, Rect::of(size)));
    }
  }
  return encode_exr(map.size, levels);
}

Bytes encode_map_dds(const StoredMap& map, bool compressed) {
  const TexelLayout layout = dds_layout_of(map.role, compressed);
  Bytes file(write_dds_header(layout, map.size, map.size.full_levels(), map.role.is_colour()));
  file.reserve(file.size() + map.size.area() * layout.bits / 6 + 1024);  // mips add a third
  for (int level = 0; level < map.size.full_levels(); ++level) {
    file += encode_texels(layout, quantise(map, level, Rect::of(map.size.at_level(level))));
  }
  return file;
}

Bytes encode_map_png(const StoredMap& map, int level) {
  const ByteImage image = quantise(map, level, Rect::of(map.size.at_level(level)));
  if (!map.role.is_normal()) return encode_png(image);
  ByteImage rgb{image.size, 3, Buffer<unsigned char>(3 * image.size.area())};  // two channels would be grey and alpha
  widen_texels(image.bytes.data(), 2, image.size.area(), 3, rgb.bytes.data());
  return encode_png(rgb);
}

void pass_through_storage(const MapRole& role, Storage storage, std::span<MipChain> chains, const TexelNeeds* needs) {
  const auto lead = std::ranges::find_if_not(chains, &MipChain::is_constant);
  if (storage == Storage::kFloat || lead == chains.end()) return;
  const TexelLayout layout = dds_layout_of(role, storage == Storage::kBlocks);
  ChannelSet wanted{};
  std::fill_n(wanted.begin(), role.channel_count, true);
  std::vector<MipChain> stored(chains.size(),
                               {.size = lead->size, .levels = std::vector<PlanePtr>(lead->levels.size())});
  parallel_for(lead->levels.size(), [&](size_t level) {
    Rect rect = Rect::of(lead->size);  // what all of the channels hold
    for (const MipChain& chain : chains) {
      if (chain.is_constant() || chain.size != lead->size || level >= chain.levels.size()) continue;
      rect = chain.levels[level] ? rect & chain.levels[level]->rect() : Rect();
    }
    if (needs != nullptr && needs->size() == lead->size && lead->level_count() == needs->level_count())
      rect = rect & (*needs)[static_cast<int>(level)];
    if (rect.empty()) return;
    const Bytes bytes = encode_texels(layout, quantise({role, chains, lead->size}, static_cast<int>(level), rect));
    const std::vector<MipChain> read =
        interpret_map({role}, {{rect.size()}, {decode_texels(layout, bytes, rect, wanted)}});
    for (size_t c = 0; c < read.size(); ++c) {
      stored[c].levels[level] = read[c].is_constant() ? share(Plane(rect, read[c].constant)) : read[c].levels[0];
    }
  });
  std::ranges::move(stored, chains.begin());
}

}  // namespace glint
