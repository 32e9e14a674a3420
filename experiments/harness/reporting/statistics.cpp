#include "experiments/harness/reporting/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <vector>

namespace glintsim {
namespace {

// P(|T| < √ν tan θ): Abramowitz and Stegun 26.7.3 and 26.7.4.
double central_probability(double theta, size_t freedom) {
  const bool odd = freedom % 2 == 1;
  const double cos = std::cos(theta);
  double sum = 0;
  double term = odd ? cos : 1;
  for (size_t power = odd ? 1 : 0; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= cos * cos * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return odd ? (theta + std::sin(theta) * sum) * 2 / std::numbers::pi : std::sin(theta) * sum;
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// t² times the covariance of the two means.
double scaled_covariance(std::span<const double> first, std::span<const double> second) {
  const double first_mean = mean(first);
  const double second_mean = mean(second);
  double sum = 0;
  for (size_t i = 0; i < first.size(); ++i) sum += (first[i] - first_mean) * (second[i] - second_mean);
  return std::pow(student_t95(first.size() - 1), 2) * sum / static_cast<double>(first.size() * (first.size() - 1));
}

}  // namespace

double student_t95(size_t degrees_of_freedom) {
  thread_local std::map<size_t, double> known;
  const auto [entry, is_new] = known.try_emplace(degrees_of_freedom);
  if (!is_new) return entry->second;
  Interval theta = {0, std::numbers::pi / 2};
  for (int step = 0; step < 50; ++step) {
    const double middle = std::midpoint(theta.low, theta.high);
    (central_probability(middle, degrees_of_freedom) < 0.95 ? theta.low : theta.high) = middle;
  }
  return entry->second = std::sqrt(degrees_of_freedom) * std::tan(theta.low);
}

Estimate mean_of_seeds(std::span<const double> values) {
  const double centre = mean(values);
  if (values.size() < 2) return {centre};
  const double half = std::sqrt(scaled_covariance(values, values));
  return {centre, Interval{centre - half, centre + half}};
}

Estimate mean_difference(std::span<const double> first, std::span<const double> second) {
  std::vector<double> differences(first.size());
  std::ranges::transform(first, second, differences.begin(), std::minus());
  return mean_of_seeds(differences);
}

std::optional<Estimate> mean_ratio(std::span<const double> first, std::span<const double> second) {
  const double top = mean(first);
  const double bottom = mean(second);
  if (bottom == 0) return std::nullopt;
  Estimate ratio{top / bottom};
  if (first.size() < 2) return ratio;
  // The ratios r for which top − r · bottom is within its noise of 0.
  const double a = bottom * bottom - scaled_covariance(second, second);
  const double b = top * bottom - scaled_covariance(first, second);
  const double c = top * top - scaled_covariance(first, first);
  const double root = std::sqrt(std::max(0.0, b * b - a * c));
  if (a > 0) ratio.interval = {(b - root) / a, (b + root) / a};
  return ratio;
}

}  // namespace glintsim
