// 95 % intervals over seeds.
#pragma once

#include <optional>
#include <span>

namespace glint {

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  std::optional<Interval> interval{};  // none from one seed, or where it has no ends
};

// The t that leaves 95 % of Student's distribution between −t and t.
double student_t95(size_t degrees_of_freedom);

Estimate mean_of_seeds(std::span<const double> values);
// Of paired values.
Estimate mean_difference(std::span<const double> first, std::span<const double> second);
// Of paired values' means, by Fieller's theorem; nothing if the second mean is 0.
std::optional<Estimate> mean_ratio(std::span<const double> first, std::span<const double> second);

}  // namespace glint
