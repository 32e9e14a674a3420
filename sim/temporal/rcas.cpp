// Sharpens what is shown, in the style of FidelityFX FSR 1's robust contrast-adaptive sharpening, on PQ codes.
#include <cmath>

#include "sim/shading/image_stage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/temporal/rcas.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// The lobe is a quarter of the room that the tightest channel has, towards black or white, and 3/16 at most.
void sharpen_run(const RgbIn& codes, ptrdiff_t stride, float strength, int count, const RgbOut& sharp) {
  const Vec one = splat(1);
  const Vec tiny = splat(1e-12F);
  Batch room;
  RgbBatch around;
  for (int c = 0; c < 3; ++c) {
    const float* in = codes[c];
    for (int i = 0; i < count; i += kLanes) {
      const auto code = [&](ptrdiff_t offset) HWY_ATTR { return Min(load(in + i + offset), one); };
      const std::array ring = {code(-1), code(1), code(-stride), code(stride)};
      const Vec low = Min(Min(ring[0], ring[1]), Min(ring[2], ring[3]));
      const Vec high = Max(Max(ring[0], ring[1]), Max(ring[2], ring[3]));
      const Vec own = Min(Min(low, code(0)) / Max(high, tiny), (one - Max(high, code(0))) / Max(one - low, tiny));
      store(c == 0 ? own : Min(own, load(&room[i])), &room[i]);
      store((ring[0] + ring[1]) + (ring[2] + ring[3]), &around[c][i]);
    }
  }
  const RgbIn in = codes;
  const RgbOut out = sharp;
  for (int i = 0; i < count; i += kLanes) {
    const Vec weight = clamp(load(&room[i]), splat(0), splat(0.75F)) * splat(-0.25F * strength);
    const Vec norm = one / MulAdd(splat(4), weight, one);
    for (int c = 0; c < 3; ++c)
      store(MulAdd(weight, load(&around[c][i]), saturate(load(in[c] + i))) * norm, out[c] + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {
namespace {

HWY_EXPORT(sharpen_run);

constexpr std::array kSettings = {StageSetting{"stops", 0.2F, 0, 16}};

Image apply_rcas(const StageInput& input, Image&& image) {
  image.convert(pq_space(), input.nits);
  const Rect rect = image.rect().grown(-1);
  Image sharp(rect, image.channel_count(), *image.space);
  const float strength = std::exp2(-input.settings[0]);
  for_each_run(rect, [&](int x, int y, int count) {
    HWY_DYNAMIC_DISPATCH(sharpen_run)(image.in(x, y), image.channels[0].stride(), strength, count, sharp.out(x, y));
  });
  return sharp;
}

}  // namespace

extern const ImageStage kRcas = {"rcas", ImageStage::When::kAfterFilter, 1, kSettings, apply_rcas};

}  // namespace glint
#endif
