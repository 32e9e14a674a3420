// Survival curves, as SVG.
#pragma once

#include "experiments/harness/reporting/summary.h"

namespace glintsim {

// For each table with several levels or framings: its first metric, a line for each chain. Those by framing come first.
std::vector<std::string> draw_curves(const Results& results, size_t most);

}  // namespace glintsim
