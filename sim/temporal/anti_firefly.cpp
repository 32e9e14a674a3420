// Limits a pixel's luminance to the largest of its eight neighbours'.
#include "sim/shading/image_stage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/anti_firefly.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

Image dim_fireflies(const Image& image) {
  const Plane luminance = image.luminance();
  const Rect rect = image.rect().grown(-1);
  Image dimmed(rect, image.channel_count());
  const ptrdiff_t row = luminance.stride();
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kLanes) {
      const float* centre = luminance.at(x, y);
      Vec limit = Max(load(centre - 1), load(centre + 1));
      for (int step = -1; step <= 1; ++step)
        limit = Max(limit, Max(load(centre - row + step), load(centre + row + step)));
      const Vec factor = IfThenElse(load(centre) > limit, limit / load(centre), splat(1));
      for (int c = 0; c < image.channel_count(); ++c) {
        store(load(image.channels[c].at(x, y)) * factor, dimmed.channels[c].at(x, y));
      }
    }
  }
  return dimmed;
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(dim_fireflies);

extern const ImageStage kAntiFirefly = {
    "anti_firefly", ImageStage::When::kBeforeFilter, 1, {}, [](const StageInput& /*input*/, Image&& image) {
      return HWY_DYNAMIC_DISPATCH(dim_fireflies)(image);
    }};

}  // namespace glint
#endif
