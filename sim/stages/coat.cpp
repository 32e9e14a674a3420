// A clear coat over the lit surface, in the style of car paint: one GGX lobe about the smooth normal.
#include <cmath>

#include "sim/stages/image_stage.h"
#include "sim/support/names.h"

namespace glintsim {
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
  const Incidence terms = incidence(input.light.from, input.view);
  LightBatch lights(input.view);
  lights.fill(terms);
  const float fresnel = input.light.uniform ? f0 : f0 + (1 - f0) * std::pow(1 - terms[kCosViewHalf], 5.F);
  const float through = 1 - strength * fresnel;
  const float gain = strength * input.lighting.exposure;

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
  Angles angles;
  RgbBatch shine;
  const auto shade = [&](int count) {
    if (input.light.uniform) return light_uniformly(coat, count, shine.out());
    find_angles(coat, lights, count, angles);
    find_specular(kLobe, coat, angles, count, shine.out());
  };
  const std::vector<Plane>& curved = input.gbuffer.smooth_normal;
  if (curved.empty()) shade(kBatchSize);
  Plane& glare = input.glare.emplace(image.rect());
  for_each_run(image.rect(), [&](int x, int y, int count) {
    if (!curved.empty()) {
      for (int axis = 0; axis < 3; ++axis) coat[axis] = curved[axis].at(x, y);
      shade(count);
    }
    float* added = glare.at(x, y);
    for (int i = 0; i < count; ++i) added[i] = gain * shine[0][i];
    for (float* value : image.out(x, y)) {
      for (int i = 0; i < count; ++i) value[i] = through * value[i] + added[i];
    }
  });
  return std::move(image);
}

}  // namespace

extern const ImageStage kCoat = {"coat", ImageStage::When::kBeforeFilter, 0, kSettings, add_coat};

}  // namespace glintsim
