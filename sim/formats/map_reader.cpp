#include "sim/formats/map_reader.h"

#include "sim/core/error.h"
#include "sim/formats/image_file.h"
#include "sim/formats/role_check.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

using Vec2f = std::array<float, 2>;

std::vector<int> source_channels(const MapFile& file, const RasterInfo& info) {
  if (!file.channels.empty()) return file.channels;
  if (file.role.is_normal()) return {info.normal_channels.begin(), info.normal_channels.end()};
  return file.role.is_colour() ? std::vector{0, 1, 2, kAlphaChannel} : std::vector{0};
}

template <class Function>
void transform(Plane& plane, const Function& function) {
  const Rect rect = plane.rect();
  parallel_rows(rect.y0, rect.y1, band_rows(rect), [&](int first, int last) {
    for (int y = first; y < last; ++y)
      std::transform(plane.row(y), plane.row(y) + rect.width(), plane.row(y), function);
  });
}

template <class Predicate>
bool any_texel(const Plane& plane, const Predicate& predicate) {
  const Rect rect = plane.rect();
  for (int y = rect.y0; y < rect.y1; ++y) {
    if (std::any_of(plane.row(y), plane.row(y) + rect.width(), predicate)) return true;
  }
  return false;
}

void decode_srgb(Plane& plane) {
  static const std::array<Vec2f, 256> kCodeAndValue = [] {
    std::array<Vec2f, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte)
      table[byte] = {from_byte(byte), srgb_to_linear(from_byte(byte))};
    return table;
  }();
  transform(plane, [&table = kCodeAndValue](float code) {
    const Vec2f& nearest = table[to_byte(code)];
    return nearest[0] == code ? nearest[1] : srgb_to_linear(code);
  });
}

void flip_rows(Plane& plane) {
  const Rect rect = plane.rect();
  for (int y = 0; y < rect.y1 / 2; ++y)
    std::swap_ranges(plane.row(y), plane.row(y) + rect.x1, plane.row(rect.y1 - 1 - y));
}

void divide_out_alpha(RasterLevel& level) {
  for (int c = 0; c < kAlphaChannel && level[kAlphaChannel]; ++c) {
    if (!level[c] || (c > 0 && level[c] == level[0])) continue;
    const auto divided = [](float value, float alpha) { return alpha > 0 ? std::min(1.F, value / alpha) : value; };
    *level[c] = map_planes(level[c]->rect(), divided, *level[c], *level[kAlphaChannel]);
  }
}

void remap(const MapFile& file, Plane& plane) {
  if (file.invert.value_or(false)) transform(plane, [](float value) { return 1 - value; });
  if (file.remap == Remap::kLabPbrMetal) transform(plane, [](float value) { return value > 229.5F / 255 ? 1.F : 0.F; });
  if (file.remap == Remap::kBlinnExponent)
    transform(plane, [&](float value) { return std::sqrt(std::sqrt(2 / (saturate(value) * file.exponent + 2))); });
}

bool normal_is_signed(const MapFile& file, const Raster& raster, std::span<const int> sources) {
  if (file.is_signed || !raster.info.is_float) return file.is_signed.value_or(raster.info.is_signed);
  constexpr float kClearlyNegative = -0.02F;
  bool negative = false;
  bool all_zero = true;  // a flat map, as unsigned codes would be a tilt past the horizon
  for (const int source : sources) {
    const Plane& top = *raster.levels[0][source];
    negative = negative || any_texel(top, [](float value) { return value < kClearlyNegative; });
    all_zero = all_zero && !any_texel(top, [](float value) { return value != 0; });
  }
  return negative || all_zero;
}

// The planes of a level that `sources` name; one that is missing is an error, except alpha.
void check_channels(const MapFile& file, const RasterLevel& level, std::span<const int> sources) {
  const std::string name = file.name();
  for (size_t c = 0; c < sources.size(); ++c) {
    if (!level[sources[c]] && !(c == kAlphaChannel && file.channels.empty())) {
      throw InputError("{}: it has no {} channel for the {} map; name another with `channel:`", name,
                       "RGBA"[sources[c]], file.role.name);
    }
  }
  if (file.role.is_normal() && level[sources[0]] == level[sources[1]]) {
    throw InputError("{}: it is grey, and a normal map needs two channels; is it a height map or a mask?", name);
  }
}

}  // namespace

RasterInfo probe_map(const MapFile& file) {
  if (file.array) return file.array->info();
  RasterInfo info = probe_image(*file.files[0]);
  if (file.files.size() == 1) return info;
  info.level_count = std::min(static_cast<int>(file.files.size()), info.size.full_levels());
  for (int level = 1; level < info.level_count; ++level) {
    const Size found = probe_image(*file.files[level]).size;
    const Size wanted = info.size.at_level(level);
    if (found != wanted) {
      throw InputError("{}: it is {} × {}, but level {} must be {} × {}; resize it", file.files[level]->path().string(),
                       found.width, found.height, level, wanted.width, wanted.height);
    }
  }
  return info;
}

std::vector<MipChain> read_map(const MapFile& file) {
  if (file.array) return interpret_map(file, file.array->raster());
  const RasterInfo info = probe_map(file);
  std::vector<std::vector<MipChain>> parts(file.files.size() == 1 ? 1 : info.level_count);
  parallel_for(parts.size(), [&](size_t part) {
    ChannelSet wanted{};
    for (const int source : source_channels(file, info)) wanted[source] = true;
    wanted[kAlphaChannel] = wanted[kAlphaChannel] || info.premultiplied;
    const bool default_grey = file.channels.empty() && file.role.channel_count == 1;
    Raster raster = read_image(*file.files[part], wanted);
    if (raster.info.size != info.size.at_level(static_cast<int>(part)))
      throw InputError("{} changed while it was in use; run the command again", file.name());
    if (part == 0) check_role(file, raster);
    if (default_grey && !raster.levels[0][0]) {  // an alpha-only image
      raster = read_image(*file.files[part], {false, false, false, true});
      for (RasterLevel& level : raster.levels) std::swap(level[0], level[kAlphaChannel]);
      raster.info.tag = CurveTag::kLinear;
    }
    if (parts.size() > 1) raster.levels.resize(1);
    MapFile one = file;
    one.files = {file.files[part]};
    if (part > 0 && file.role.is_normal() && info.is_float && !file.is_signed) {
      throw InputError(
          "{}: floats in one file a level may span −1…1 or 0…1; say which with `signed: true` or `signed: false`",
          file.name());
    }
    parts[part] = interpret_map(one, std::move(raster));
  });
  std::vector<MipChain> chains = parts[0];
  for (size_t c = 0; parts.size() > 1 && c < chains.size(); ++c) {
    if (std::ranges::all_of(parts, [&](const auto& part) { return part[c].is_constant(); })) continue;
    chains[c] = {.size = info.size};
    for (int level = 0; level < info.level_count; ++level) {
      const MipChain& part = parts[level][c];  // an optimiser may drop the alpha of an opaque level
      chains[c].levels.push_back(part.is_constant() ? share(Plane(Rect::of(info.size.at_level(level)), 1))
                                                    : part.levels[0]);
    }
  }
  return chains;
}

std::vector<MipChain> interpret_map(const MapFile& file, Raster raster) {
  const std::vector<int> sources = source_channels(file, raster.info);
  check_channels(file, raster.levels[0], sources);
  if (raster.info.premultiplied) std::ranges::for_each(raster.levels, divide_out_alpha);
  const bool srgb = raster.info.tag == CurveTag::kSrgb || (raster.info.tag == CurveTag::kNone && file.role.is_colour());
  const bool widen = file.role.is_normal() && !normal_is_signed(file, raster, sources);
  std::vector<MipChain> chains(file.role.channel_count, MipChain::uniform(1));
  for (size_t c = 0; c < sources.size(); ++c) {
    const auto is_opaque = [&](const RasterLevel& level) {
      return !level[sources[c]] || !any_texel(*level[sources[c]], [](float value) { return value != 1; });
    };
    if (c == kAlphaChannel && std::ranges::all_of(raster.levels, is_opaque)) continue;
    chains[c].size = raster.info.size;
    for (const RasterLevel& level : raster.levels) {
      const std::shared_ptr<Plane>& plane = level[sources[c]];
      chains[c].levels.push_back(plane);
      const auto same = [&](int source) { return level[source] == plane; };
      if (!plane || std::ranges::any_of(std::span(sources).first(c), same)) continue;
      if (srgb && sources[c] != kAlphaChannel) decode_srgb(*plane);
      if (widen) transform(*plane, [](float code) { return 2 * code - 1; });
      if (file.role.is_normal() && c == 1 && file.green_up) transform(*plane, std::negate());
      remap(file, *plane);
      if (file.flip_rows) flip_rows(*plane);
    }
  }
  return chains;
}

}  // namespace glint
