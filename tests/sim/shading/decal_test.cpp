#include "sim/shading/decal.h"

#include <gtest/gtest.h>

#include <cmath>

namespace glint {
namespace {

using Values = std::array<float, kChannelCount>;
constexpr Values kFlatSkin = {0, 0, 1, 0.6F, 0, 0.25F, 0.25F, 0.25F, 1};

std::array<float, kSurfaceChannelCount> blend(const Decal& decal, const Values& maps, const Values& skin = kFlatSkin,
                                              const Blending& blending = {}) {
  std::array<Batch, 2 * kChannelCount + kSurfaceChannelCount> batches{};
  Samples map_rows{};
  Samples skin_rows{};
  std::array<float*, kSurfaceChannelCount> out{};
  for (int c = 0; c < kChannelCount; ++c) {
    map_rows[c] = &(batches[c][0] = maps[c]);
    skin_rows[c] = &(batches[kChannelCount + c][0] = skin[c]);
  }
  for (size_t c = 0; c < out.size(); ++c) out[c] = batches[size_t{2} * kChannelCount + c].data();
  blend_decal(decal, blending, map_rows, skin_rows, {}, 1, out);
  std::array<float, kSurfaceChannelCount> pixel{};
  std::ranges::transform(out, pixel.begin(), [](const float* value) { return *value; });
  return pixel;
}

float lean(double tilt_deg) { return static_cast<float>(std::sin(radians(tilt_deg))); }
Values tilted(double tilt_deg, float mask = 1, float alpha = 1) {
  return {lean(tilt_deg), 0, mask, 0.2F, 1, 1, 1, 1, alpha};
}
double tilt_deg(const std::array<float, kSurfaceChannelCount>& pixel) {
  return degrees(std::atan2(pixel[kSurfaceX], pixel[kSurfaceZ]));
}

TEST(Decal, FadeIsFullFrom11Point48Degrees) {
  EXPECT_NEAR(tilt_deg(blend({}, tilted(11.48))), 11.48, 1e-4);
  EXPECT_LT(tilt_deg(blend({}, tilted(11.47))), 11.46);
  const double weight = 50 - 50 * std::cos(radians(8));
  EXPECT_NEAR(tilt_deg(blend({}, tilted(8))), degrees(std::atan(weight * std::tan(radians(8)))), 1e-3);
  EXPECT_NEAR(tilt_deg(blend({}, tilted(8), kFlatSkin, {.fade = false})), 8, 1e-4);
}

TEST(Decal, NormalsBlendAsTheyAreStored) {
  EXPECT_NEAR(tilt_deg(blend({}, tilted(40, 0.5F))), degrees(std::atan(std::tan(radians(40)) / 2)), 1e-4);
  EXPECT_NEAR(tilt_deg(blend({}, tilted(40, 0.5F), kFlatSkin, {.encoded_normals = false})), 20, 1e-4);
}

TEST(Decal, Mode1AddsToTheSkinsTiltAndMode0ReplacesIt) {
  Values skin = kFlatSkin;
  skin[kNormalX] = lean(10);
  EXPECT_NEAR(tilt_deg(blend({}, tilted(20), skin)), 30, 1e-4);
  EXPECT_NEAR(tilt_deg(blend({}, tilted(0), skin)), 10, 1e-4);
  EXPECT_NEAR(tilt_deg(blend({.reorients_normal = false}, tilted(3), skin)), 3, 1e-4);
}

TEST(Decal, CoverageIsSquaredAndColourBlendsAsItsRoot) {
  const auto pixel = blend({}, tilted(0, 0, 0.5F));
  EXPECT_NEAR(pixel[kSurfaceMetalness], 0.25, 1e-6);
  EXPECT_NEAR(pixel[kSurfaceRoughness], 0.5, 1e-6);
  EXPECT_NEAR(pixel[kAlbedo], std::pow(0.75 * 0.5 + 0.25, 2), 1e-6);
  const double steeper = std::pow(0.1 * std::tan(1.5 * kPi / 4) + 0.5, 2);
  EXPECT_NEAR(blend({.contrast = 0.5F}, tilted(0, 0, 0.6F))[kSurfaceMetalness], steeper, 1e-5);
}

TEST(Decal, OverdrivenAlphasSaturate) {
  const Decal mod = {.reorients_normal = false,
                     .uses_mask = false,
                     .diffuse_alpha = 10,
                     .normal_alpha = 10,
                     .surface_alpha = 10,
                     .roughness_scale = 0.25F,
                     .metalness_bias = 5};
  const auto pixel = blend(mod, tilted(5, 0, 0.4F));
  EXPECT_NEAR(tilt_deg(pixel), 5, 1e-4);
  EXPECT_FLOAT_EQ(pixel[kSurfaceRoughness], 0.05F);
  EXPECT_EQ(pixel[kSurfaceMetalness], 1);
  EXPECT_EQ(pixel[kAlbedo], 1);
}

TEST(Decal, GBufferRoundsToItsBits) {
  Values maps = tilted(0);
  maps[kRoughness] = 0.221F;
  EXPECT_FLOAT_EQ(blend({}, maps, kFlatSkin, {.gbuffer_bits = 8})[kSurfaceRoughness], 56.F / 255);
}

}  // namespace
}  // namespace glint
