#include <gtest/gtest.h>

#include <cmath>

#include "sim/core/names.h"
#include "sim/render/threshold/threshold.h"
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

// ∫ D (n·h) dω, over x = 1 − n·h in steps that are fine at the peak.
double projected_area(Distribution lobe, float roughness) {
  constexpr int kSteps = 40 * kBatchSize;
  Angles angles{};
  angles.roughness.fill(roughness);
  double sum = 0;
  for (int first = 0; first < kSteps; first += kBatchSize) {
    Batch& cos_half = angles.cos_half;
    Batch density{};
    for (int i = 0; i < kBatchSize; ++i) cos_half[i] = static_cast<float>(1 - std::pow((first + i + 0.5) / kSteps, 2));
    sum_lobes(lobe, Visibility::kNone, std::array{1.F}, angles, kBatchSize, density.data());
    for (int i = 0; i < kBatchSize; ++i) sum += density[i] * cos_half[i] * 2 * (first + i + 0.5) / kSteps / kSteps;
  }
  return 2 * kPi * sum;
}

TEST(Light, EveryLobeIntegratesToOne) {
  for (const auto& lobe : kDistributions) {
    for (const float roughness : {0.22F, 0.5F, 1.F})
      EXPECT_NEAR(projected_area(lobe.value, roughness), 1, 1e-3) << lobe.name << roughness;
  }
  EXPECT_NEAR(projected_area(Distribution::kGgx, 1.597F), 1, 1e-3);
}

TEST(Light, DefaultThresholdIsTheModels) {
  EXPECT_NEAR(find_threshold(default_pigment(), {}, engine().lighting).luminance, 4.247, 5e-4);
  const double peak = 1 / (kPi * std::pow(0.966 * 0.5, 4)) + 1 / (kPi * std::pow(1.597 * 0.5, 4));
  EXPECT_NEAR(find_threshold(default_pigment(), {}, published().lighting).luminance, 20 * 0.04 * peak, 1e-4);
}

TEST(Light, TermsKeepTheBoundsThatSkippingReliesOn) {
  for_all(300, [] {
    Angles angles{};
    Batch cos_view_half{};
    angles.cos_view_half = cos_view_half.data();
    cos_view_half[0] = static_cast<float>(any_between(0, 1));
    const float cos_light = angles.cos_light[0] = static_cast<float>(any_between(0, 1));
    const float cos_view = angles.cos_view[0] = static_cast<float>(any_between(0.001, 1));
    angles.roughness[0] = static_cast<float>(any_between(0.04, 1));
    Batch value{};
    Batch density{};
    const std::array scale = {static_cast<float>(any_between(0.1, 4))};
    sum_lobes(Distribution::kGgx, Visibility::kNone, scale, angles, 1, density.data());
    for (const auto& visibility : kVisibilities) {
      if (visibility.value == Visibility::kNone) continue;
      sum_lobes(Distribution::kGgx, visibility.value, scale, angles, 1, value.data());
      RC_ASSERT(value[0] / density[0] * cos_light <= 1.0001F / (4 * cos_view));
    }
    for (const Diffuse& diffuse : diffuse_models()) {
      diffuse.find(angles, 1, value.data());
      RC_ASSERT(value[0] <= 1.0001F * diffuse.ceiling(cos_view));
    }
  });
}

TEST(Light, UniformEnvironmentGivesAlbedoPlusF0) {
  const Scenario scenario(swatch({.cover = 0}, {{1, 1, 1}, 0.5F, 0.5F}), {.lights = {{.uniform = true}}});
  EXPECT_NEAR(scenario.figure("mean_luminance"), 0.5 + 0.52, 1e-5);
}

}  // namespace
}  // namespace glint
