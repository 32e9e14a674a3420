#include <gtest/gtest.h>

#include <locale>

#include "glintsim/glintsim.h"
#include "tests/scenario.h"

namespace glint {
namespace {

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
};

TEST(Locale, ADecimalCommaChangesNothing) {
  const std::string yaml = fmt::format("{{material: {}, framings: 0.125}}", small_material("cover: 0.25"));
  const std::string expected = glintsim::measure(glintsim::Request{yaml}).text(glintsim::Format::kCsv);
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  EXPECT_EQ(glintsim::measure(glintsim::Request{yaml}).text(glintsim::Format::kCsv), expected);
  std::locale::global(before);
}

}  // namespace
}  // namespace glint
