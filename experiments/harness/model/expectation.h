// What an experiment expects of its figures. A published figure is one too, with a source.
#pragma once

#include <optional>

#include "sim/scene/scene.h"

namespace glint {

// Which figures; an empty part matches any.
struct Selector {
  std::string material{};
  std::string region{};
  std::string chain{};
  std::string profile{};
  std::string metric = "sparkle_pct";
  std::optional<Scale> scale{};
  std::optional<uint64_t> seed{};                            // otherwise, the mean over the seeds
  std::vector<std::pair<std::string, std::string>> where{};  // swept keys and their values
  std::string condition{};
};

struct Expectation {
  std::string place;
  Selector figures;
  std::optional<Selector> over;  // what the divisor changes of the figure's own cell
  std::optional<double> at_least;
  std::optional<double> at_most;
  std::optional<double> near;
  double tolerance = 0;
  double tolerance_pct = 0;  // of `near`; the larger of the two counts
  std::string near_text;     // as it was written
};

// The figures of a `published` mapping, and whose they are.
struct Published {
  std::string source;
  std::vector<Expectation> figures;
};

}  // namespace glint
