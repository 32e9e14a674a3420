// Gives the cells of one material their values.
#pragma once

#include "experiments/harness/model/results.h"
#include "experiments/harness/study/chain_maps.h"

namespace glint {

// The texels that measuring them reads.
TexelNeeds needs_of(const LoadedMaterial& loaded, std::span<const Cell> cells);
// How their maps are best held, in a run of so many jobs.
Holding holding_for(const LoadedMaterial& loaded, std::span<const Cell> cells, const TexelNeeds& needs,
                    size_t job_count);

// Calls `done` on each cell's index, from any thread. The maps are left as `last` has them, if that is not null.
void measure_cells(std::span<const Cell> cells, ChainMaps& maps, const std::function<void(size_t, Values)>& done,
                   const Setup* last = nullptr);
std::vector<Values> measure_cells(std::span<const Cell> cells, ChainMaps& maps);

// Names cells' values for a report. A value that is not a number is left out.
class FigureMaker {
 public:
  // `seed` is the experiment's, if it has any.
  void add(const Cell& cell, const Values& values, float threshold, uint32_t point = 0,
           std::optional<uint64_t> seed = {});
  Buffer<Figure> finish() && { return std::move(figures_); }

 private:
  std::map<std::string, Label, std::less<>> labels_;
  Buffer<Figure> figures_;
};

}  // namespace glint
