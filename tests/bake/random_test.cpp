#include "bake/flakes/random.h"

#include <gtest/gtest.h>

#include <cstdio>
#include <memory>

namespace glint {
namespace {

TEST(Random, StartsAsTheModelSays) {
  RandomStream stream(2077);
  EXPECT_EQ(stream.bits(), 18023937202021385611U);
  EXPECT_EQ(stream.bits(), 10848266229292083700U);
}

TEST(Random, IsNumPysStream) {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant
  const std::unique_ptr<FILE, int (*)(FILE*)> numpy(popen("/usr/bin/python3 " TESTS_DIR "/reference/stream.py", "r"),
                                                    pclose);
  const auto next = [&] {
    double value = 0;
    EXPECT_EQ(std::fread(&value, sizeof(value), 1, numpy.get()), 1);
    return value;
  };
  for (const uint64_t seed : {uint64_t{0}, uint64_t{2077}, (uint64_t{1} << 63) + 5}) {
    RandomStream stream(seed);
    for (const double mean : {0.0, 0.3, 9.9, 10.0, 4500.5, 1e7}) {
      for (int i = 0; i < 200; ++i) ASSERT_EQ(stream.poisson(mean), next()) << mean;
    }
    for (int i = 0; i < 100000; ++i) ASSERT_NEAR(stream.normal(), next(), 1e-11) << i;  // enough to reach the tail
    for (int i = 0; i < 100; ++i) ASSERT_EQ(stream.uniform(), next());
  }
}

}  // namespace
}  // namespace glint
