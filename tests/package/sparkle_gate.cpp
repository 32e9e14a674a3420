#include <glintsim/glintsim.h>
#include <gtest/gtest.h>

TEST(Glitter, StillSparklesOnAFace) {
  const auto rows = glintsim::measure("lid", {"chains=resolved", "framings=0.333", "metrics=sparkle_pct"});
  EXPECT_GT(rows.at(0).value, 0.35);
}

TEST(Glitter, BadInputThrows) { EXPECT_THROW(glintsim::measure("no such material"), std::runtime_error); }
