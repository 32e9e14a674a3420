// The cells by which `inspect` and `bake` compare a chain's pictures with the truth's.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/study/loaded_material.h"

namespace glint {

constexpr double kCloseUpMm = 0.125;
constexpr double kFaceMm = 0.333;

// The places of the metrics in a cell's values.
enum LookMetric : std::uint8_t { kKept, kGrain, kColour };

// Where a material's glitter is: the first region that has any; and of a large one, the part that has the most.
struct Focus {
  size_t region = 0;
  std::optional<Box> part{};
};

Focus find_glitter(const LoadedMaterial& loaded, const Material& source);

// For each of the configuration's chains, one at each framing.
std::vector<Cell> look_cells(Configuration asked, std::span<const double> framings_mm);
// Those of one region.
std::vector<Cell> cells_in(std::vector<Cell> cells, const Focus& focus);

}  // namespace glint
