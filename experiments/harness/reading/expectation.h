// What an experiment expects of its figures. A published figure is one too, with a source.
#pragma once

#include <optional>

#include "experiments/harness/settings/node.h"
#include "sim/pipeline/shot.h"

namespace glintsim {

// Which figures; an empty part matches any.
struct Selector {
  std::string material;
  std::string region;
  std::string chain;
  std::string profile;
  std::string metric = "sparkle_pct";
  std::optional<Scale> scale;
  std::optional<uint64_t> seed;                            // otherwise, the mean over the seeds
  std::vector<std::pair<std::string, std::string>> where;  // swept keys and their values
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

std::vector<Expectation> read_expectations(Node& list);

// The figures of a `published` mapping, and whose they are.
struct Published {
  std::string source;
  std::vector<Expectation> figures;
};

Published read_published(Node& node);

// A metric of the simulator's, or one that counts a recipe's flakes.
std::string as_metric(const Node& node);
std::string as_chain(const Node& node);
Scale as_level(const Node& node);
Scale as_framing(const Node& node);

constexpr std::string_view kStoredChain = "stored";
constexpr std::string_view kCatalogueFlakes = "catalogue_flakes";
constexpr std::string_view kDrawnFlakes = "drawn_flakes";

}  // namespace glintsim
