#include "bake/fit/sample_gradient.h"

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bake/fit/sample_gradient.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// `lit` has the pixel's own light in row 0, and in row n + 1 that with input n nudged. The last nudges all of the
// colour.
void add_differences(const Image& lit, int x, const RgbIn& by_lit, int count, const std::array<float*, kAlpha>& sums) {
  for (int i = 0; i < count; i += kLanes) {
    const Triple weight = load(by_lit.data(), i);
    const Triple own = load(lit.in(x, 0).data(), i);
    for (int input = 0; input <= kRed; ++input) {
      const Triple nudged = load(lit.in(x, input + 1).data(), i);
      const std::array change = {(nudged.x - own.x) * weight.x, (nudged.y - own.y) * weight.y,
                                 (nudged.z - own.z) * weight.z};
      for (int c = 0; c < (input == kRed ? 3 : 1); ++c)
        store(load(sums[input + c] + i) + (input == kRed ? change[c] : change[0] + change[1] + change[2]),
              sums[input + c] + i);
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(add_differences,
                  (const Image& lit, int x, const RgbIn& by_lit, int count, const std::array<float*, kAlpha>& sums),
                  (lit, x, by_lit, count, sums))

namespace {

constexpr float kNudge = 1.F / 1024;
constexpr int kVariants = kRed + 2;
constexpr int kStripPixels = 2 * kBatchSize;  // the variants of a strip stay in the cache for all of the lights

// Towards the middle of its range, so that no clamp hides the change.
float nudge_for(float value) { return value > 0.5F ? -kNudge : kNudge; }

}  // namespace

SamplePlanes back_through_shading(const Stages& stages, size_t frame, std::span<const Image> by_lit) {
  const Shot& shot = stages.shot();
  const Rect rect = by_lit[0].rect();
  Sampler sampler = stages.sampler(rect, frame);
  const std::vector<SampleRows> samples = sampler.sample(shot.material.maps, shot.material.window);
  const std::vector<SampleRows> skin = sampler.sample(shot.material.skin, kWholeMesh);
  SamplePlanes sums;
  for (Plane& plane : sums) plane = Plane(rect, 0);
  // Rows lie side by side in a strip, each on whole vectors.
  const int pitch = whole_vectors(rect.width());
  const int strip_rows = std::max(1, kStripPixels / pitch);
  GBuffer variants = GBuffer::over({0, 0, strip_rows * pitch, kVariants}, stages.camera());
  for (Plane& plane : variants.planes) plane.fill(plane.rect(), 0);
  Plane nudged({0, 0, pitch, kAlpha}, 0);
  for (int top = rect.y0; top < rect.y1; top += strip_rows) {
    const int rows = std::min(strip_rows, rect.y1 - top);
    for (int row = 0; row < rows; ++row) {
      Samples own;
      Samples under;
      for (int c = 0; c < kChannelCount; ++c) {
        own[c] = samples[c].row(top + row - rect.y0);
        under[c] = skin[c].row(0);
        if (c < kAlpha)
          std::transform(own[c], own[c] + rect.width(), nudged.row(c),
                         [](float value) { return value + nudge_for(value); });
      }
      for (int variant = 0; variant < kVariants; ++variant) {
        Samples inputs = own;
        for (int c = variant - 1; variant > 0 && c < (variant > kRed ? int{kAlpha} : variant); ++c)
          inputs[c] = nudged.row(c);
        blend_decal(shot.material.decal, shot.profile.blending, inputs, under, {}, rect.width(),
                    variants.out(row * pitch, variant));
      }
    }
    const Rect strip = {0, 0, rows * pitch, kVariants};
    for (size_t light = 0; light < by_lit.size(); ++light) {
      const Image lit = stages.shade(stages.light(variants, shot.scene.lights[light]), strip);
      for (int row = 0; row < rows; ++row) {
        std::array<float*, kAlpha> out{};
        std::ranges::transform(sums, out.begin(), [&](Plane& plane) { return plane.row(top + row); });
        add_differences(lit, row * pitch, by_lit[light].in(rect.x0, top + row), rect.width(), out);
      }
    }
  }
  for (int c = 0; c < kAlpha; ++c) {
    for (int y = rect.y0; y < rect.y1; ++y) {
      float* sum = sums[c].row(y);
      std::transform(sum, sum + rect.width(), samples[c].row(y - rect.y0), sum,
                     [](float change, float value) { return change / nudge_for(value); });
    }
  }
  return sums;
}

}  // namespace glint
#endif
