#include <gtest/gtest.h>

#include "sim/shading/light_pass.h"
#include "tests/scenario.h"

namespace glint {
namespace {

// The diffuse light, before albedo, of a tilted white pixel among flat ones, under a light overhead.
float tilted_pixel_light(float metalness, const std::optional<Scatter>& scatter, float neighbours_z = 1) {
  GBuffer gbuffer{.mm_per_pixel = 0.25};
  const std::array<float, kSurfaceChannelCount> flat = {0, 0, neighbours_z, 0.5F, 0, 1, 1, 1};
  for (size_t c = 0; c < flat.size(); ++c) gbuffer.planes[c] = Plane(Rect{0, 0, 1, 1}.grown(16), flat[c]);
  gbuffer.planes[kSurfaceX](0, 0) = 0.8F;
  gbuffer.planes[kSurfaceZ](0, 0) = 0.6F;
  gbuffer.planes[kSurfaceMetalness](0, 0) = metalness;
  const Lighting lambert = forecast().lighting;
  return LightPass(lambert, scatter, gbuffer, {}, {}).shade({0, 0, 1, 1}, LightPart::kDiffuse).channels[0](0, 0) /
         (1 - metalness);
}

TEST(Scatter, IsSkippedJustAboveMetalnessOneTenth) {
  EXPECT_NEAR(tilted_pixel_light(0.1001F, Scatter()), 0.6, 1e-6);
  EXPECT_GT(tilted_pixel_light(0.1F, Scatter()), 0.9);
  EXPECT_NEAR(tilted_pixel_light(0.1F, std::nullopt), 0.6, 1e-6);
}

TEST(Scatter, UnlitTapsDoNotCount) { EXPECT_NEAR(tilted_pixel_light(0, Scatter(), -1), 0.6, 1e-6); }

TEST(Scatter, LeavesEvenLightAsItIsUnderALampOfOneColour) {
  const auto green = [](const Profile& profile) {
    return Scenario(swatch({.cover = 0}), {"nested", profile, framing(0.2), {rig_of({{.colour = {0, 1, 0}}})}})
        .figure("mean_luminance");
  };
  EXPECT_NEAR(green(engine()) / green(changed(engine(), [](Profile& own) { own.scatter.reset(); })), 1, 1e-5);
}

TEST(Scatter, ReachesTwiceItsSize) { EXPECT_EQ(ScatterKernel({}, 0.1).reach(), 28); }

}  // namespace
}  // namespace glint
