// Holds figures against expectations, and against a saved baseline.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/model/results.h"

namespace glint {

struct Check {
  enum class Outcome : std::uint8_t { kPassed, kFailed, kError };

  Outcome outcome;
  std::string place;
  std::string cell;
  std::string message;    // what was expected, and what was found
  std::string against{};  // what was expected, in words that stay as long as the expectation does
};

// Of the experiment's `expect` and `published`: one for each figure that each matches, or an error.
std::vector<Check> check_expectations(const Experiment& experiment, const Results& results);

// One for each figure of either side.
std::vector<Check> check_baseline(const Experiment& experiment, const Results& results, const Path& baseline);

struct Suite {
  std::string name;
  std::vector<Check> checks;

  bool passed() const;
};

// The failures, and a line for each suite.
std::string to_summary(std::span<const Suite> suites, bool markdown);
std::string to_csv(std::span<const Suite> suites);
std::string to_json(std::span<const Suite> suites);

std::string to_junit(std::span<const Suite> suites);

}  // namespace glint
