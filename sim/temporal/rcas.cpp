// Sharpens what is shown, in the style of FidelityFX FSR 1's robust contrast-adaptive sharpening, on PQ codes.
#include <cmath>

#include "sim/shading/image_stage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/rcas.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

Image sharpen(const Image& image, float stops) {
  const Rect rect = image.rect().grown(-1);
  Image sharp(rect, image.channel_count(), *image.space);
  const ptrdiff_t row = image.channels[0].stride();
  const Vec strength = splat(std::exp2(-stops));
  const Vec tiny = splat(1e-12F);
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; x += kLanes) {
      Vec lobe = splat(-0.1875F);
      for (int c = 0; c < image.channel_count(); ++c) {
        const float* centre = image.channels[c].at(x, y);
        const Vec left = saturate(load(centre - 1));
        const Vec right = saturate(load(centre + 1));
        const Vec up = saturate(load(centre - row));
        const Vec down = saturate(load(centre + row));
        const Vec own = saturate(load(centre));
        const Vec low = Min(Min(left, right), Min(up, down));
        const Vec high = Max(Max(left, right), Max(up, down));
        const Vec room = Min(Min(low, own) / Max(high, tiny), (splat(1) - Max(high, own)) / Max(splat(1) - low, tiny));
        lobe = Max(lobe, room * splat(-0.25F));
        store((left + right) + (up + down), sharp.channels[c].at(x, y));
      }
      const Vec weight = strength * lobe;
      const Vec norm = splat(1) / MulAdd(splat(4), weight, splat(1));
      for (int c = 0; c < image.channel_count(); ++c) {
        float* out = sharp.channels[c].at(x, y);
        store(MulAdd(weight, load(out), saturate(load(image.channels[c].at(x, y)))) * norm, out);
      }
    }
  }
  return sharp;
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

HWY_EXPORT(sharpen);

constexpr std::array kSettings = {StageSetting{"stops", 0.2F, 0, 16}};

Image apply_rcas(const StageInput& input, Image&& image) {
  image.convert(pq_space(), input.nits);
  return HWY_DYNAMIC_DISPATCH(sharpen)(image, input.settings[0]);
}

}  // namespace

extern const ImageStage kRcas = {"rcas", ImageStage::When::kAfterFilter, 1, kSettings, apply_rcas};

}  // namespace glint
#endif
