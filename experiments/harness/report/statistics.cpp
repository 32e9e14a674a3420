#include "experiments/harness/report/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace glint {
namespace {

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
  return quantile(boost::math::students_t(static_cast<double>(degrees_of_freedom)), 0.975);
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

}  // namespace glint
