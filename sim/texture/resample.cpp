#include "sim/texture/resample.h"

#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "sim/texture/plane_map.h"

namespace glint {
namespace {

AxisTaps area_taps(int first, int last, int from, int to) {
  AxisTaps taps{from % to == 0 ? from / to : from / to + 2};
  for (int64_t at = first; at < last; ++at) {
    const int64_t low = at * from;  // in 1/to of a source texel
    const int64_t high = low + from;
    for (int64_t source = low / to; source < low / to + taps.per_position; ++source) {
      const int64_t overlap = std::min(high, (source + 1) * to) - std::max(low, source * to);
      taps.add(static_cast<int>(overlap > 0 ? source : low / to), std::max(0.0, static_cast<double>(overlap) / from));
    }
  }
  return taps;
}

void halve(const Plane& source, const Rect& part, Plane& result) {
  for (int y = part.y0; y < part.y1; ++y) {
    const float* upper = source.at(2 * part.x0, 2 * y);
    const float* lower = upper + source.stride();
    float* __restrict out = result.at(part.x0, y);
    for (ptrdiff_t i = 0; i < part.width(); ++i) {
      out[i] = ((upper[2 * i] + lower[2 * i]) + (upper[2 * i + 1] + lower[2 * i + 1])) / 4;
    }
  }
}

}  // namespace

void add_bilinear(const Plane& source, const std::function<double(int, double)>& place, Plane& sum) {
  const auto taps_along = [&](int axis, int first, int last, int low, int high) {
    AxisTaps taps{2};
    for (int pixel = first; pixel < last; ++pixel) {
      const double at = place(axis, pixel + 0.5) - 0.5;
      const double whole = std::floor(at);
      taps.add(std::clamp(static_cast<int>(whole), low, high - 1), 1 - (at - whole));
      taps.add(std::clamp(static_cast<int>(whole) + 1, low, high - 1), at - whole);
    }
    return taps;
  };
  const Rect from = source.rect();
  const Rect to = sum.rect();
  add_filtered(source, taps_along(0, to.x0, to.x1, from.x0, from.x1), taps_along(1, to.y0, to.y1, from.y0, from.y1), to,
               sum);
}

int pixel_under(int pixel, double factor) { return static_cast<int>(std::floor((pixel + 0.5) / factor)); }

Plane enlarged(const Plane& source, double factor, const Rect& rect) {
  std::vector<int> columns;
  for (int x = rect.x0; x < rect.x1; ++x) columns.push_back(pixel_under(x, factor) - source.rect().x0);
  Plane plane(rect);
  for (int y = rect.y0; y < rect.y1; ++y)
    std::ranges::transform(columns, plane.row(y),
                           [row = source.row(pixel_under(y, factor))](int column) { return row[column]; });
  return plane;
}

Plane resize_by_area(const Plane& source, Size from, Size to, const Rect& rect) {
  Plane result(rect);
  parallel_rows(rect.y0, rect.y1, band_rows(rect), [&](int first, int last) {
    const Rect band = rect.rows(first, last);
    if (from == Size{2 * to.width, 2 * to.height}) return halve(source, band, result);
    result.fill(band, 0);
    add_filtered(source, area_taps(rect.x0, rect.x1, from.width, to.width),
                 area_taps(first, last, from.height, to.height), band, result);
  });
  return result;
}

PlanePtr plane_of(const MipChain& chain, Size size, const Rect& rect) {
  if (chain.is_constant()) return share(Plane(rect, chain.constant));
  int level = 0;
  const auto large_enough = [&](Size own) { return own.width >= size.width && own.height >= size.height; };
  while (level + 1 < chain.level_count() && large_enough(chain.size.at_level(level + 1))) ++level;
  if (!chain.levels[level] || chain.levels[level]->rect().empty()) throw std::logic_error("reading an unbaked level");
  const Size own = chain.size.at_level(level);
  return own == size ? chain.levels[level] : share(resize_by_area(*chain.levels[level], own, size, rect));
}

MipChain box_mips(const MipChain& top, const TexelNeeds& needs) {
  if (top.is_constant()) return top;
  if (top.size != needs.size()) return box_mips(top, TexelNeeds::everything(top.size));
  MipChain chain{.size = top.size, .levels = {top.levels[0]}};
  chain.levels.resize(needs.level_count());
  for (int level = 1; level < needs.level_count() && !needs[level].empty(); ++level) {
    chain.levels[level] = share(
        resize_by_area(*chain.levels[level - 1], top.size.at_level(level - 1), top.size.at_level(level), needs[level]));
  }
  return chain;
}

}  // namespace glint
