#include <gtest/gtest.h>

#include <locale>

#include "glintsim/glintsim.h"

namespace glint {
namespace {

struct DecimalComma : std::numpunct<char> {
 protected:
  char do_decimal_point() const override { return ','; }
};

TEST(Locale, ADecimalCommaChangesNothing) {
  const std::string yaml =
      "{material: {texture: {size: [256, 128], window: [0, 0, 1, 1], mm_per_uv: [16.5, 8]}, regions: [{rect: [0.2, "
      "0.2, 0.8, 0.8], flakes: {cover: 0.25}}]}, framings: 0.125}";
  const std::string expected = glintsim::measure(glintsim::Request{yaml}).text(glintsim::Format::kCsv);
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  EXPECT_EQ(glintsim::measure(glintsim::Request{yaml}).text(glintsim::Format::kCsv), expected);
  std::locale::global(before);
}

}  // namespace
}  // namespace glint
