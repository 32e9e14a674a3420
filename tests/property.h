// Seeded property tests: CTest fixes RapidCheck's seed.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

namespace glint {

inline int any_whole(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}
inline double any_between(double least, double most) { return least + (most - least) * any_whole(0, 1000) / 1000; }
template <class Value>
Value any_of(std::initializer_list<Value> choices) {
  return choices.begin()[any_whole(0, static_cast<int>(choices.size()) - 1)];
}

inline bool one_time_in(int times) { return any_whole(1, times) == 1; }

template <class Property>
void for_all(int cases, const Property& property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = cases;
  params.disableShrinking = true;
  const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace glint
