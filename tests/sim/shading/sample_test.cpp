#include "sim/shading/sample.h"

#include <gtest/gtest.h>

#include "tests/scenario.h"

namespace glint {
namespace {

Footprint footprint(double across, double down, const Filtering& filtering = {}) {
  return find_footprint({{{across / 256, 0}, {0, down / 256}}}, {256, 256}, 9, filtering);
}

TEST(Footprint, FollowsDirect3D) {
  EXPECT_EQ(footprint(2, 6).levels[0].index, 1);
  EXPECT_EQ(footprint(2, 6).taps, 3);
  EXPECT_NEAR(std::abs(footprint(2, 6).spread[1]) * 256, 4, 1e-9);
  EXPECT_EQ(footprint(1, 64).levels[0].index, 2);
  EXPECT_EQ(footprint(1, 64).taps, 16);
  EXPECT_EQ(footprint(0.25, 2).taps, 2);
  EXPECT_EQ(footprint(2, 8, {.anisotropy = 1}).levels[0].index, 3);
  EXPECT_NEAR(footprint(4, 4, {.lod_bias = -0.75F}).levels[1].weight, 0.25, 1e-9);
  EXPECT_EQ(footprint(1, 1, {.dropped_mips = 1}).levels[0].index, 1);
}

TEST(Jitter, IsHalton) {
  EXPECT_EQ(jitter_cycle(8)[0], (Vec2{0, 1.0 / 3 - 0.5}));
  EXPECT_NEAR(jitter_cycle(8)[7][0], 1.0 / 16 - 0.5, 1e-15);
  EXPECT_NEAR(jitter_cycle(8)[7][1], 8.0 / 9 - 0.5, 1e-15);
}

TEST(Camera, HugeSphereAndCylinderGiveTheFlatResult) {
  for (const Direction& view : {Direction{}, {30, 90}, {25, 40}}) {
    const Scenario flat(swatch(), {.scale = framing(0.11), .view = view});
    ASSERT_GT(flat.figure("sparkle_pct"), 0.02);
    for (const Lid::Form form : {Lid::Form::kSphere, Lid::Form::kCylinder}) {
      const Scenario huge(swatch(), {.scale = framing(0.11), .view = view, .lid = {form, 1e9}});
      EXPECT_NEAR(huge.figure("sparkle_pct"), flat.figure("sparkle_pct"), 3e-4) << view.off_normal_deg;
      EXPECT_NEAR(huge.figure("mean_luminance"), flat.figure("mean_luminance"), 1e-5) << view.off_normal_deg;
    }
  }
}

TEST(Camera, SphereTurnsAndForeshortensAsGeometryHasIt) {
  const Camera camera = Camera::by_framing({kUnitBox}, {100, 100}, 0.1, {}, {Lid::Form::kSphere, 12});
  const SurfacePoint point = camera.trace({560, 500}).value();  // 6 mm right of the centre: 30° round
  EXPECT_NEAR(point.frame[2][0], 0.5, 1e-12);
  EXPECT_NEAR((point.uv[0] - 0.5) * 100, 12 * radians(30), 1e-9);
  EXPECT_NEAR(point.uv_per_pixel[0][0] * 100, 0.1 / std::cos(radians(30)), 1e-9);
  EXPECT_FALSE(camera.trace({621, 500}));
  EXPECT_NEAR(static_cast<double>(MeasuredPixels(camera, camera.pixels()).count()), kPi * 120 * 120, 100);
}

TEST(Camera, ObliqueViewHalvesTheWidthAtSixtyDegrees) {
  EXPECT_EQ(Camera::by_framing({kUnitBox}, {20, 10}, 0.1, {60, 0}, {}).pixels().size(), (Size{100, 100}));
}

TEST(Window, GivesTheGamesConstants) {
  Window window = {{{0.265881, 0.176372}, {0.733875, 0.326069}}};
  const auto [scale, offset] = window.constants();
  EXPECT_NEAR(scale[0], 2.136780, 1e-5);
  EXPECT_NEAR(offset[0], 0.000261, 1e-5);
  EXPECT_NEAR(scale[1], 6.680135, 3e-5);  // the window above is itself rounded to six decimals
  EXPECT_NEAR(offset[1], -1.661879, 1e-5);

  // The shader's own formula, in stored UVs, whose V is 1 − v.
  window.set_constants({{3, -2}, {0.1, 0.2}});
  window.rotation_half_turns = 0.5;
  const Vec2 scaled = {3 * (0.7 - 0.5), -2 * (1 - 0.4 - 0.5)};
  const Vec2 texture = window.to_texture({0.7, 0.4});
  EXPECT_NEAR(texture[0], -scaled[1] + 0.5 + 0.1, 1e-12);
  EXPECT_NEAR(1 - texture[1], scaled[0] + 0.5 + 0.2, 1e-12);
  EXPECT_NEAR(window.to_mesh(texture)[1], 0.4, 1e-12);
}

}  // namespace
}  // namespace glint
