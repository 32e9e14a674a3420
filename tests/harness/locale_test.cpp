#include <gtest/gtest.h>

#include <locale>

#include "experiments/harness/report/rows.h"
#include "experiments/harness/study/runner.h"
#include "tests/scenario.h"

namespace glint {
namespace {

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
};

TEST(Locale, ADecimalCommaChangesNothing) {
  const std::string yaml = fmt::format("{{material: {}, framings: 0.125}}", small_material("cover: 0.25"));
  const std::string expected = to_csv(run_experiment(experiment_from(yaml)));
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  EXPECT_EQ(to_csv(run_experiment(experiment_from(yaml))), expected);
  std::locale::global(before);
}

}  // namespace
}  // namespace glint
