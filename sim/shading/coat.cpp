// A clear coat over the lit surface, in the style of car paint: one GGX lobe about the smooth normal.
#include <cmath>

#include "sim/shading/image_stage.h"

namespace glint {
namespace {

enum Setting : std::uint8_t { kStrength, kCoatRoughness, kCoatF0 };
constexpr std::array kSettings = {StageSetting{"strength", 1, 0, 1}, StageSetting{"roughness", 0.08F, 0, 1},
                                  StageSetting{"f0", 0.04F, 0, 1}};

// As a metal whose colour is the coat's F0.
class Coat {
 public:
  explicit Coat(const StageInput& input) : pass_(*input.pass), strength_(input.settings[kStrength]) {
    const float f0 = input.settings[kCoatF0];
    through_ = 1 - strength_ * (f0 + (1 - f0) * std::pow(1 - pass_.cos_view_half(), 5.F));
    one_.fill(1);
    roughness_.fill(input.settings[kCoatRoughness]);
    colour_.fill(f0);
  }

  // Finds the light that a run reflects, for `overlay`.
  void reflect(Point first, int count) {
    static const Lighting kLobe = {Distribution::kGgx, Visibility::kSmith, nullptr, {1}};
    SurfaceSpan surface = {zero_.data(), zero_.data(),   one_.data(),    roughness_.data(),
                           one_.data(),  colour_.data(), colour_.data(), colour_.data()};
    const std::vector<Plane>& normal = pass_.gbuffer().smooth_normal;
    for (size_t axis = 0; axis < normal.size(); ++axis) surface[axis] = normal[axis].at(first.x, first.y);
    pass_.reflect(kLobe, surface, first, count, shine_.out());
  }

  Overlay overlay(int channel, int i) const {
    return {through_, strength_ * pass_.lighting().exposure * shine_[channel][i]};
  }

 private:
  Batch zero_{};
  Batch one_{};
  Batch roughness_{};
  Batch colour_{};
  RgbBatch shine_{};
  const LightPass& pass_;
  float strength_;
  float through_;
};

Image add_coat(const StageInput& input, Image&& image) {
  Coat coat(input);
  const GBuffer& gbuffer = input.pass->gbuffer();
  const bool varies = !gbuffer.smooth_normal.empty() || gbuffer.slack_radians || input.pass->varies();
  if (!varies) coat.reflect({}, kBatchSize);
  for_each_run(image.rect(), [&](int x, int y, int count) {
    if (varies) coat.reflect({x, y}, count);
    for (int c = 0; c < 3; ++c) {
      float* __restrict value = image.channels[c].at(x, y);
      for (int i = 0; i < count; ++i) value[i] = coat.overlay(c, i)(value[i]);
    }
  });
  return std::move(image);
}

Overlay coat_overlay(const StageInput& input) {
  Coat coat(input);
  coat.reflect({}, 1);
  return coat.overlay(0, 0);
}

}  // namespace

extern const ImageStage kCoat = {"coat", ImageStage::When::kBeforeFilter, 0, kSettings, add_coat, coat_overlay};

}  // namespace glint
