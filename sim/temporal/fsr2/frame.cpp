// FSR 2's work on the rendered pixels: colour, thin features, and the brightness of large blocks.
#include <cmath>
#include <numeric>

#include "sim/temporal/fsr2/fsr2.h"
#include "sim/texture/resample.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/fsr2/frame.cpp"
#include <hwy/foreach_target.h>

#include "sim/temporal/fsr2/fsr2-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

HWY_INLINE Vec rec709(const Triple& rgb) { return dot(rgb, {splat(0.2126F), splat(0.7152F), splat(0.0722F)}); }

void prepare_colour(const Image& lit, const Rect& rect, Image& prepared, Plane& lightness, Plane& luminance) {
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kLanes) {
      const Triple colour = in_range(load(lit.in(x, y).data(), 0));
      const Triple ycocg = to_ycocg(colour);
      const auto inside = FirstN(Floats(), rect.x1 - x);
      store(IfThenElseZero(inside, stored(ycocg.x)), prepared.channels[0].at(x, y));
      store(IfThenElseZero(inside, stored(ycocg.y)), prepared.channels[1].at(x, y));
      store(IfThenElseZero(inside, stored(ycocg.z)), prepared.channels[2].at(x, y));
      const Vec mapped = rec709(tone_mapped(colour));
      const Vec cie = IfThenElse(mapped <= splat(216.F / 24389), mapped * splat(24389.F / 27),
                                 MulSub(root(mapped, 3), splat(116), splat(16)));
      store(stored(root(cie * splat(0.01F), 6)), lightness.at(x, y));
      store(rec709(colour), luminance.at(x, y));
    }
  }
}

// A ridge or a valley that is nowhere two pixels wide.
void find_thin(const Plane& lightness, Plane& thin) {
  const Rect rect = thin.rect();
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kLanes) {
      const Vec own = load(lightness.at(x, y));
      Vec least = splat(kMostHalf);
      Vec most = splat(0);
      std::array<Vec, 9> alike;
      for (int i = 0; i < 9; ++i) {
        const Vec other = load(lightness.at(x + i % 3 - 1, y + i / 3 - 1));
        const auto close = Max(own, other) < splat(1.05F) * Min(own, other);
        alike[i] = IfThenElseZero(close, splat(1));
        least = IfThenElse(close, least, Min(least, other));
        most = IfThenElse(close, most, Max(most, other));
      }
      const Vec squares = alike[1] * (alike[0] * alike[3] + alike[2] * alike[5]) +
                          alike[7] * (alike[6] * alike[3] + alike[8] * alike[5]);
      store(IfThenElseZero(And(Or(own > most, own < least), squares == splat(0)), splat(1)), thin.at(x, y));
    }
  }
}

// In place: log₂ of the luminance, or from a mean of that to its sixth root.
void convert_logs(Plane& plane, bool to_log) {
  const Rect rect = plane.rect();
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kLanes) {
      const Vec value = load(plane.at(x, y));
      store(to_log ? log2(Max(value, splat(0.001F))) : exp2(value * splat(1.F / 6)), plane.at(x, y));
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(prepare_colour);
HWY_EXPORT(find_thin);
HWY_EXPORT(convert_logs);

namespace {

constexpr int kBlockSide = Upscaler::kBlockSide;

void repeat_edges(Plane& plane) {
  const Rect rect = plane.rect();
  for (int y = rect.y0 + 1; y < rect.y1 - 1; ++y) {
    plane(rect.x0, y) = plane(rect.x0 + 1, y);
    plane(rect.x1 - 1, y) = plane(rect.x1 - 2, y);
  }
  std::copy_n(plane.row(rect.y0 + 1), rect.width(), plane.row(rect.y0));
  std::copy_n(plane.row(rect.y1 - 2), rect.width(), plane.row(rect.y1 - 1));
}

Plane find_shading(const Plane& luminance, const Rect& screen, double upscale, const Vec2& jitter) {
  const Rect rect = luminance.rect();
  Plane logs(rect, 0);
  add_bilinear(luminance, [&](int axis, double at) { return at + jitter[axis]; }, logs);
  HWY_DYNAMIC_DISPATCH(convert_logs)(logs, true);
  Plane means(rect.coarsened(kBlockSide), 0);
  for (int row = means.rect().y0; row < means.rect().y1; ++row) {
    for (int column = means.rect().x0; column < means.rect().x1; ++column) {
      const Rect block =
          Rect{column * kBlockSide, row * kBlockSide, (column + 1) * kBlockSide, (row + 1) * kBlockSide} & rect;
      for (int y = block.y0; y < block.y1; ++y)
        means(column, row) += std::reduce(logs.at(block.x0, y), logs.at(block.x0, y) + block.width());
      means(column, row) /= static_cast<float>(block.area());
    }
  }
  Plane shading(screen, 0);
  add_bilinear(means, [&](int /*axis*/, double at) { return at / upscale / kBlockSide; }, shading);
  HWY_DYNAMIC_DISPATCH(convert_logs)(shading, false);
  return shading;
}

}  // namespace

Fsr2Frame::Fsr2Frame(const Upscaler& upscaler, const Image& lit, const Rect& screen, const Vec2& shift)
    : jitter(shift), rendered(lit.rect()), thin(screen, 0) {
  const Rect& rect = rendered;
  // Room to the right for a whole vector that starts at any pixel.
  prepared = Image::black({rect.x0 - 1, rect.y0 - 1, rect.x1 + 1 + kMostLanes, rect.y1 + 1});
  Plane lightness(rect.grown(1), 0);
  Plane luminance(rect);
  HWY_DYNAMIC_DISPATCH(prepare_colour)(lit, rect, prepared, lightness, luminance);
  repeat_edges(lightness);
  Plane found(rect);
  HWY_DYNAMIC_DISPATCH(find_thin)(lightness, found);
  for (int y = rect.y0; y < rect.y1; ++y) {
    const auto shown_at = [&](int pixel, int axis) {
      return static_cast<int>(std::floor(upscaler.upscale * (pixel + 0.5 - jitter[axis])));
    };
    for (int x = rect.x0; x < rect.x1; ++x) {
      if (found(x, y) != 0 && screen.holds(shown_at(x, 0), shown_at(y, 1))) thin(shown_at(x, 0), shown_at(y, 1)) = 1;
    }
  }
  shading = find_shading(luminance, screen, upscaler.upscale, jitter);
}

}  // namespace glint
#endif
