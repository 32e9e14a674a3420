// A clear coat over the lit surface, in the style of car paint: one GGX lobe about the smooth normal.
#include <cmath>

#include "sim/core/names.h"
#include "sim/shading/image_stage.h"

namespace glint {
namespace {

enum Setting : std::uint8_t { kStrength, kCoatRoughness, kCoatF0 };
constexpr std::array kSettings = {StageSetting{"strength", 1, 0, 1}, StageSetting{"roughness", 0.08F, 0, 1},
                                  StageSetting{"f0", 0.04F, 0, 1}};

Image add_coat(const StageInput& input, Image&& image) {
  static const Lighting kLobe = {&find_named(distributions(), "ggx", "distribution"),
                                 &find_named(visibilities(), "smith", "visibility"),
                                 nullptr,
                                 {1}};
  const float strength = input.settings[kStrength];
  const float f0 = input.settings[kCoatF0];
  const LightPass& pass = input.pass;
  const float fresnel = f0 + (1 - f0) * std::pow(1 - pass.cos_view_half(), 5.F);
  const float through = 1 - strength * fresnel;
  const float gain = strength * pass.lighting().exposure;

  // As a metal whose colour is the coat's F0.
  const Batch zero{};
  Batch one;
  Batch roughness;
  Batch colour;
  one.fill(1);
  roughness.fill(input.settings[kCoatRoughness]);
  colour.fill(f0);
  SurfaceSpan coat = {zero.data(), zero.data(),   one.data(),    roughness.data(),
                      one.data(),  colour.data(), colour.data(), colour.data()};
  RgbBatch shine;
  const GBuffer& gbuffer = pass.gbuffer();
  const bool varies = !gbuffer.smooth_normal.empty() || gbuffer.slack_radians || pass.varies();
  if (!varies) pass.reflect(kLobe, coat, {}, kBatchSize, shine.out());
  for_each_run(image.rect(), [&](int x, int y, int count) {
    for (size_t axis = 0; axis < gbuffer.smooth_normal.size(); ++axis)
      coat[axis] = gbuffer.smooth_normal[axis].at(x, y);
    if (varies) pass.reflect(kLobe, coat, {x, y}, count, shine.out());
    for (int c = 0; c < 3; ++c) {
      float* value = image.channels[c].at(x, y);
      for (int i = 0; i < count; ++i) value[i] = through * value[i] + gain * shine[c][i];
    }
  });
  return std::move(image);
}

}  // namespace

extern const ImageStage kCoat = {"coat", ImageStage::When::kBeforeFilter, 0, kSettings, add_coat};

}  // namespace glint
