// Curves of a metric against the scale or a swept number, as SVG.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/report/summary.h"

namespace glint {

// A line for each chain. First come those that `plot` asks for; otherwise the first metric, by framing.
std::vector<std::string> draw_curves(const Results& results, const Plot& plot, size_t most);

}  // namespace glint
