#include <gtest/gtest.h>

#include <cmath>

#include "sim/temporal/clamp/history.h"
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

float encode(float nits) {
  Batch value{};
  value[0] = nits;
  pq_space().encode(1, value.data(), 1, value.data());
  return value[0];
}

double standard_code(double nits) {
  const double y = std::pow(nits / 1e4, 2610.0 / 16384);
  return std::pow((3424.0 / 4096 + 2413.0 / 128 * y) / (1 + 2392.0 / 128 * y), 2523.0 / 32);
}

// The value at (0, 0) after the filter, of a glint of linear value 1 on black.
float settled(const Clamp& filter, Size glint) {
  std::vector<Image> cycle;
  Image& image = cycle.emplace_back(Rect{-2, -2, 4, 4}, 3);
  for (Plane& plane : image.channels) {
    plane.fill(plane.rect(), 0);
    plane.fill(Rect::of(glint), 1);
  }
  image = encoded(filter, 100, image, image.rect());
  return settle_cycle(filter, cycle)[0].channels[0](0, 0);
}

TEST(Pq, HasTheStandardsKnownValues) {
  EXPECT_NEAR(encode(100), 0.508078, 1e-6);
  EXPECT_NEAR(encode(1000), 0.751827, 1e-6);
  EXPECT_NEAR(encode(10000), 1, 1e-6);
  EXPECT_NEAR(encode(0), 7.3e-7, 1e-8);
}

TEST(Pq, StaysWithinItsStatedError) {
  for (int step = -400; step <= 600; ++step) {
    const auto nits = static_cast<float>(std::pow(10, step / 100.0));
    const double code = standard_code(nits);
    ASSERT_NEAR(encode(nits), code, 5e-7) << nits;
    Batch value{};
    value[0] = static_cast<float>(code);
    pq_space().decode(1, value.data(), 1, value.data());
    ASSERT_NEAR(value[0] / nits, 1, 2e-5) << nits;
  }
}

TEST(Pq, RisesFromBlackWithinItsErrorThere) {
  float last = encode(0);
  for (int step = -1200; step < -400; ++step) {
    const auto nits = static_cast<float>(std::pow(10, step / 100.0));
    ASSERT_NEAR(encode(nits), standard_code(nits), 1e-5) << nits;
    ASSERT_GE(encode(nits), std::exchange(last, encode(nits))) << nits;
  }
}

TEST(ClampFilter, ThreeGlintShapesSettleAtTheirClosedForms) {
  EXPECT_NEAR(settled(*engine().clamp(), {1, 1}) / encode(100), 0.62, 1e-5);
  EXPECT_NEAR(settled(*engine().clamp(), {1, 2}) / encode(100), 0.8954, 1e-5);
  EXPECT_NEAR(settled(*engine().clamp(), {2, 2}) / encode(100), 1, 1e-6);
}

TEST(ClampFilter, SettingsChangeTheLonePixelAsWorkedByHand) {
  const ClampWindow* cross = &find_named(clamp_windows(), "cross", "window");
  const ClampWindow* square = &find_named(clamp_windows(), "3x3", "window");
  const ClampRule* sigma = &find_named(clamp_rules(), "sigma", "rule");
  EXPECT_NEAR(settled({square, sigma, &linear_space()}, {1, 1}), 0.05 + 0.95 * (1 + std::sqrt(8)) / 9, 1e-6);
  EXPECT_NEAR(settled({cross, sigma, &linear_space(), 0.5F, 0.1F}, {1, 1}), 0.1 + 0.9 * 0.4, 1e-6);
  EXPECT_NEAR(settled({cross, sigma, &find_named(colour_spaces(), "reinhard", "space")}, {1, 1}), 0.62 * 0.5, 1e-6);
  EXPECT_EQ(settled({square, &find_named(clamp_rules(), "minmax", "rule"), &linear_space()}, {1, 1}), 1);
}

TEST(ClampFilter, BoundsHoldEveryWindowInTheirRanges) {
  for_all(500, [] {
    Clamp filter = *engine().clamp();
    filter.rule = &clamp_rules()[any_whole(0, 1)];
    filter.sigmas = static_cast<float>(any_between(0, 3));
    const size_t taps = any_whole(0, 1) == 0 ? 5 : 9;
    std::vector<Batch> values(3 * taps + 6);
    std::vector<const float*> rows(values.size());
    for (size_t tap = 0; tap < taps; ++tap) {
      const double low = any_between(0, 1);
      const double width = any_whole(0, 1) * any_between(0, 0.5);
      values[tap][0] = static_cast<float>(low);
      values[taps + tap][0] = static_cast<float>(low + width);
      values[2 * taps + tap][0] = static_cast<float>(low + width * any_whole(0, 2) / 2);
    }
    std::ranges::transform(values, rows.begin(), [](const Batch& batch) { return batch.data(); });
    const auto limits = [&](size_t i) {
      return Limits{values[3 * taps + 2 * i].data(), values[3 * taps + 2 * i + 1].data()};
    };
    filter.rule->bounds(filter, {rows.data(), taps}, {&rows[taps], taps}, 1, limits(0), limits(1));
    filter.rule->limits(filter, {&rows[2 * taps], taps}, 1, limits(2));
    RC_ASSERT(*limits(0).low <= *limits(2).low && *limits(2).low <= *limits(1).low);
    RC_ASSERT(*limits(0).high <= *limits(2).high && *limits(2).high <= *limits(1).high);
  });
}

}  // namespace
}  // namespace glint
