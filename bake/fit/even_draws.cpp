#include "bake/fit/even_draws.h"

#include <cmath>
#include <vector>

namespace glint {
namespace {

constexpr size_t kMostDraws = 64;

bool is_prime(int number) {
  for (int divisor = 2; divisor < number; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return true;
}

// A step near to a simple fraction would stay in a few places for many rounds.
bool spreads(double step) {
  for (int multiple = 1; multiple <= 8; ++multiple) {
    if (std::abs(std::remainder(multiple * step, 1)) * multiple < 0.2) return false;
  }
  return true;
}

std::vector<double> find_steps() {
  std::vector<double> steps;
  for (int number = 2; steps.size() < kMostDraws; ++number) {
    if (is_prime(number) && spreads(std::sqrt(number))) steps.push_back(std::sqrt(number));
  }
  return steps;
}

}  // namespace

double EvenDraws::next() {
  static const std::vector<double> kSteps = find_steps();
  return std::fmod((round_ + 1) * kSteps.at(taken_++), 1);
}

}  // namespace glint
