#include "sim/texture/drawn_levels.h"

namespace glint {
namespace {

bool is_drawn(const Material& material, int level) {
  return material.draw && std::ranges::any_of(material.maps, [&](const MipChain& chain) {
           return level < chain.level_count() && chain.levels[level] && chain.levels[level]->rect().empty();
         });
}

void draw_part(const Material& material, int level, Rect rect, Maps& maps) {
  const Size size = material.size.at_level(level);
  if (rect.width() >= size.width) std::tie(rect.x0, rect.x1) = std::pair(0, size.width);
  if (rect.height() >= size.height) std::tie(rect.y0, rect.y1) = std::pair(0, size.height);
  if (Rect::of(size).holds(rect)) {
    const Maps drawn = material.draw(level, rect);
    for (int c = 0; c < kChannelCount; ++c) {
      if (!maps[c].is_constant()) maps[c].levels[level] = drawn[c].levels[level];
    }
    return;
  }
  std::array<Plane, kChannelCount> planes;
  for (int c = 0; c < kChannelCount; ++c) planes[c] = Plane(maps[c].is_constant() ? Rect() : rect);
  for (int top = floor_divide(rect.y0, size.height) * size.height; top < rect.y1; top += size.height) {
    for (int left = floor_divide(rect.x0, size.width) * size.width; left < rect.x1; left += size.width) {
      const Rect piece = Rect{rect.x0 - left, rect.y0 - top, rect.x1 - left, rect.y1 - top} & Rect::of(size);
      const Maps drawn = material.draw(level, piece);
      for (int c = 0; c < kChannelCount; ++c) {
        for (int y = piece.y0; !maps[c].is_constant() && y < piece.y1; ++y)
          std::copy_n(drawn[c].levels[level]->at(piece.x0, y), piece.width(), planes[c].at(left + piece.x0, top + y));
      }
    }
  }
  for (int c = 0; c < kChannelCount; ++c) {
    if (!maps[c].is_constant()) maps[c].levels[level] = share(std::move(planes[c]));
  }
}

}  // namespace

Maps maps_holding(const Material& material, std::span<const LevelPart> parts) {
  Maps maps = material.maps;
  std::vector<Rect> wanted(material.size.full_levels());
  for (const auto& [level, texels] : parts) wanted[level] = wanted[level] | texels;
  for (int level = 0; level < std::ssize(wanted); ++level) {
    if (!wanted[level].empty() && is_drawn(material, level)) draw_part(material, level, wanted[level], maps);
  }
  return maps;
}

}  // namespace glint
