#include <glintsim/glintsim.h>
#include <gtest/gtest.h>

TEST(Glitter, StillSparklesOnAFace) {
  const auto rows = glintsim::measure("lid", {"chains=resolved", "framings=0.333", "metrics=sparkle_pct"});
  EXPECT_GT(rows.at(0).value, 0.35);
}

TEST(Glitter, BadInputThrows) { EXPECT_THROW(glintsim::measure("no such material"), std::runtime_error); }

TEST(Glitter, KeepsItsPeakUnderALowLight) {
  glintsim::Request request;
  request.materials = {"lid"};
  request.chains = {"resolved"};
  request.framings_mm = {0.333};
  request.conditions = {"key-65"};
  const glintsim::Row row = glintsim::measure(request).rows().at(0);
  EXPECT_EQ(row.condition, "key-65");
  EXPECT_EQ(row.metric, "peak_kept_pct");
  EXPECT_GT(row.value, 80);
}
