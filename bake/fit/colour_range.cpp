#include "bake/fit/colour_range.h"

#include <cmath>

#include "sim/core/parallel.h"
#include "sim/texture/resample.h"

namespace glint {
namespace {

struct Painted {
  float luminance;
  Point texel;
};

struct Extremes {
  Painted dark = {1e30F, {}};
  Painted light = {-1, {}};

  void include(const Extremes& other) {
    if (other.dark.luminance < dark.luminance) dark = other.dark;
    if (other.light.luminance > light.luminance) light = other.light;
  }
};

using Colours = std::array<PlanePtr, 3>;

Colours colours_of(const Material& material, Size size) {
  Colours colours;
  for (int c = 0; c < 3; ++c) colours[c] = plane_of(material.maps[kRed + c], size, Rect::of(size));
  return colours;
}

Rgb colour_at(const Colours& colours, Point at) {
  return {(*colours[0])(at.x, at.y), (*colours[1])(at.x, at.y), (*colours[2])(at.x, at.y)};
}

// Of each texel of a level, from `finer(x, y)` of the one before.
template <class Finer>
Buffer<Extremes> halved(Size from, Size to, const Finer& finer) {
  Buffer<Extremes> extremes(to.area());
  parallel_for(to.height, [&](size_t row) {
    const int y = static_cast<int>(row);
    for (int line = y * from.height / to.height; line < (y + 1) * from.height / to.height; ++line) {
      for (int x = 0; x < from.width; ++x)
        extremes[row * to.width + std::min(x / 2, to.width - 1)].include(finer(x, line));
    }
  });
  return extremes;
}

void set_range(const Rgb& mean, const Rgb& dark, const Rgb& light, Point at, ColourRange& range) {
  const auto root = [](float value) { return std::sqrt(saturate(value)); };
  float along = 0;
  float length2 = 1e-12F;
  for (int c = 0; c < 3; ++c) {
    const float span = range.span[c](at.x, at.y) = root(light[c]) - root(dark[c]);
    along += (root(mean[c]) - root(dark[c])) * span;
    length2 += span * span;
  }
  for (int c = 0; c < 3; ++c)
    range.start[c](at.x, at.y) = root(mean[c]) - saturate(along / length2) * range.span[c](at.x, at.y);
}

}  // namespace

std::vector<ColourRange> find_colour_ranges(const Material& material, const GlitterMap& glitter) {
  const Colours top = colours_of(material, material.size);
  const PlanePtr alpha = plane_of(material.maps[kAlpha], material.size, Rect::of(material.size));
  std::vector<ColourRange> ranges(material.size.full_levels());
  Buffer<Extremes> extremes;
  for (int level = 1; level < std::ssize(ranges); ++level) {
    const Size finer = material.size.at_level(level - 1);
    const Size size = material.size.at_level(level);
    extremes = halved(finer, size, [&](int x, int y) {
      if (level > 1) return extremes[Rect::of(finer).index(x, y)];
      const Painted own = {luminance(colour_at(top, {x, y})), {x, y}};
      return (*alpha)(x, y) > 0 ? Extremes{own, own} : Extremes{};
    });
    const Colours means = colours_of(material, size);
    const Rect rect = glitter.freedom(level).rect();
    ColourRange& range = ranges[level];
    for (int c = 0; c < 3; ++c) std::tie(range.start[c], range.span[c]) = std::pair(Plane(rect, 0), Plane(rect, 0));
    for (int y = rect.y0; y < rect.y1; ++y) {
      for (int x = rect.x0; x < rect.x1; ++x) {
        Extremes near;
        for (int tap = 0; tap < 9; ++tap)
          near.include(
              extremes[Rect::of(size).index(wrap(x + tap % 3 - 1, size.width), wrap(y + tap / 3 - 1, size.height))]);
        set_range(colour_at(means, {x, y}), colour_at(top, near.dark.texel), colour_at(top, near.light.texel), {x, y},
                  range);
      }
    }
  }
  return ranges;
}

}  // namespace glint
