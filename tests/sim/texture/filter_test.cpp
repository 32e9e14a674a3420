#include "sim/texture/filter.h"

#include "tests/property.h"

namespace glint {
namespace {

AxisTaps any_taps(int positions, int sources) {
  AxisTaps taps{any_whole(1, 5)};
  const int step = any_whole(0, 40);
  for (int i = 0; i < positions * taps.per_position; ++i)
    taps.add((i / taps.per_position * step / 4 + i % taps.per_position) % sources, any_between(-1, 1));
  return taps;
}

TEST(Filter, IsTheSumOfItsTapsAndLeavesTheRestAlone) {
  for_all(100, [] {
    const Size from = {any_whole(1, 300), any_whole(1, 9)};
    Plane source(Rect::of(from));
    for (int y = 0; y < from.height; ++y) {
      for (int x = 0; x < from.width; ++x) source(x, y) = static_cast<float>((x * 7 + y * 13) % 31) / 31;
    }
    const Rect part = {3, 1, any_whole(4, 50), any_whole(2, 5)};
    const AxisTaps across = any_taps(part.width(), from.width);
    const AxisTaps down = any_taps(part.height(), from.height);
    Plane sum({0, 0, 70, 6}, 1);
    add_filtered(source, across, down, part, sum);
    for (int at = 0; at < 70 * 6; ++at) {
      const Point own = {at % 70, at / 70};
      double expected = 1;
      for (int tap = 0; part.holds(own.x, own.y) && tap < across.per_position * down.per_position; ++tap) {
        const int i = (own.x - part.x0) * across.per_position + tap % across.per_position;
        const int j = (own.y - part.y0) * down.per_position + tap / across.per_position;
        expected += across.weights[i] * down.weights[j] * source(across.sources[i], down.sources[j]);
      }
      RC_ASSERT(std::abs(sum(own.x, own.y) - expected) < 1e-5);
    }
  });
}

}  // namespace
}  // namespace glint
