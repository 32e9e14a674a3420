// Times glintsim::measure(MATERIAL, {SETTING...}) in a program that has called it before. Prints the median's seconds.
#include <glintsim/glintsim.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>

int main(int count, char** words) {
  using Clock = std::chrono::steady_clock;
  const std::vector<std::string> settings(words + 2, words + count);
  glintsim::measure(words[1], settings);
  std::array<std::chrono::duration<double>, 3> times{};
  for (auto& time : times) {
    const Clock::time_point start = Clock::now();
    glintsim::measure(words[1], settings);
    time = Clock::now() - start;
  }
  std::ranges::sort(times);
  std::cout << times[1].count() << '\n';
}
