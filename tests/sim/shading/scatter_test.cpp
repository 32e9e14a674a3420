#include <gtest/gtest.h>

#include "sim/shading/light_pass.h"
#include "tests/scenario.h"

namespace glint {
namespace {

// The diffuse light, before albedo, of a tilted white pixel among flat ones, under a light overhead.
float tilted_pixel_light(float metalness, const std::string& profile, float neighbours_z = 1) {
  const Scenario scenario(small_material("cover: 0"), fmt::format("levels: 0, profiles: [{}]", profile));
  GBuffer gbuffer{.mm_per_pixel = 0.25};
  const std::array<float, kSurfaceChannelCount> flat = {0, 0, neighbours_z, 0.5F, 0, 1, 1, 1};
  for (size_t c = 0; c < flat.size(); ++c) gbuffer.planes[c] = Plane(Rect{0, 0, 1, 1}.grown(16), flat[c]);
  gbuffer.planes[kSurfaceX](0, 0) = 0.8F;
  gbuffer.planes[kSurfaceZ](0, 0) = 0.6F;
  gbuffer.planes[kSurfaceMetalness](0, 0) = metalness;
  const Profile& own = scenario.shot().profile;
  return LightPass(own.lighting, own.scatter, gbuffer, {}, {})
             .shade({0, 0, 1, 1}, LightPart::kDiffuse)
             .channels[0](0, 0) /
         (1 - metalness);
}

TEST(Scatter, IsSkippedJustAboveMetalnessOneTenth) {
  EXPECT_NEAR(tilted_pixel_light(0.1001F, "{diffuse: lambert}"), 0.6, 1e-6);
  EXPECT_GT(tilted_pixel_light(0.1F, "{diffuse: lambert}"), 0.9);
  EXPECT_NEAR(tilted_pixel_light(0.1F, "{diffuse: lambert, scatter: none}"), 0.6, 1e-6);
}

TEST(Scatter, UnlitTapsDoNotCount) { EXPECT_NEAR(tilted_pixel_light(0, "{diffuse: lambert}", -1), 0.6, 1e-6); }

TEST(Scatter, LeavesEvenLightAsItIsUnderALampOfOneColour) {
  const auto green = [](const char* profile) {
    const Scenario scenario(
        small_material("cover: 0"),
        fmt::format("framings: 0.2, profiles: [{}], lights: {{lamps: [{{axis: [0, 0, 1], colour: '#00ff00'}}]}}",
                    profile));
    return scenario.figure("mean_luminance");
  };
  EXPECT_NEAR(green("engine") / green("{scatter: none}"), 1, 1e-5);
}

TEST(Scatter, ReachesTwiceItsSize) { EXPECT_EQ(ScatterKernel({}, 0.1).reach(), 28); }

}  // namespace
}  // namespace glint
