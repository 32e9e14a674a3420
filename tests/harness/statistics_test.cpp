#include "experiments/harness/report/statistics.h"

#include <gtest/gtest.h>

#include <array>

#include "bake/flakes/random.h"

namespace glint {
namespace {

TEST(Statistics, StudentsQuantilesAreTheTabulatedOnes) {
  EXPECT_NEAR(student_t95(1), 12.706, 5e-4);
  EXPECT_NEAR(student_t95(2), 4.303, 5e-4);
  EXPECT_NEAR(student_t95(7), 2.365, 5e-4);
  EXPECT_NEAR(student_t95(30), 2.042, 5e-4);
}

TEST(Statistics, IntervalsHoldTheTruth95TimesIn100) {
  constexpr int kTrials = 20000;
  RandomStream stream(1);
  std::array<double, 3> held{};
  const auto holds = [](const Estimate& estimate, double truth) {
    const Interval ends = estimate.interval.value();
    return ends.low <= truth && truth <= ends.high ? 1.0 / kTrials : 0;
  };
  for (int trial = 0; trial < kTrials; ++trial) {
    std::array<double, 6> first{};
    std::array<double, 6> second{};
    for (size_t i = 0; i < first.size(); ++i) {
      const double shared = stream.normal();
      first[i] = 30 + 2 * shared + stream.normal();
      second[i] = 10 + shared;
    }
    held[0] += holds(mean_of_seeds(first), 30);
    held[1] += holds(mean_difference(first, second), 20);
    held[2] += holds(mean_ratio(first, second).value(), 3);
  }
  for (const double share : held) EXPECT_NEAR(share, 0.95, 0.006);
}

TEST(Statistics, ARatioOverNoiseHasNoEnds) {
  EXPECT_FALSE(mean_ratio(std::array{1.0, 2.0, 3.0}, std::array{0.0, 0.0, 1.0}).value().interval);
  EXPECT_FALSE(mean_ratio(std::array{1.0, 2.0}, std::array{0.0, 0.0}));
}

}  // namespace
}  // namespace glint
