// Runs the tests on one instruction set, named by the first argument; by default on the best.
#include <gtest/gtest.h>
#include <hwy/highway.h>

#include <iostream>
#include <string_view>

#include "sim/core/names.h"
#include "sim/shading/batch.h"

int main(int count, char** words) {
  constexpr int kSkipped = 77;
  testing::InitGoogleTest(&count, words);
  if (count < 2) return RUN_ALL_TESTS();
  const std::string wanted = glint::lower_case(words[1]);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const bool fallback = target == HWY_STATIC_TARGET && wanted == "fallback";
    if (!fallback && glint::lower_case(hwy::TargetName(target)) != wanted) continue;
    hwy::SetSupportedTargetsForTest(target);
    std::cout << "Kernels run on " << glint::simd_target() << '\n';
    return std::string_view(glint::simd_target()) == hwy::TargetName(target) ? RUN_ALL_TESTS() : 1;
  }
  return kSkipped;
}
