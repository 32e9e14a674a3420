// One job's subject and cells, and the shot of each.
#pragma once

#include "experiments/harness/model/results.h"
#include "experiments/harness/study/chain_maps.h"
#include "experiments/harness/study/plan.h"
#include "sim/render/renderer.h"

namespace glint {

struct Cell {
  size_t condition = 0;
  size_t region = 0;
  size_t chain = 0;
  Scale scale;
  std::vector<double> values{};  // one for each of its condition's metrics, once measured
};

struct Job {
  Job(const Experiment& experiment, const JobPlace& place, MapCache& cache);
  // Of the experiment's first material, with chains of the caller's choosing.
  Job(const Experiment& experiment, const std::function<std::vector<ChainSpec>(const MaterialSpec&)>& choose,
      MapCache& cache);

  std::optional<uint64_t> seed;
  LoadedMaterial subject;
  std::vector<ChainSpec> chains;
  std::vector<Condition> conditions;
  std::vector<Threshold> thresholds;              // for each condition
  std::vector<std::vector<std::string>> metrics;  // likewise
  std::vector<Cell> cells;

  bool is_truth(const Cell& cell) const { return chains[cell.chain].kind == ChainSpec::Kind::kTruth; }

  // Before a bake, `material` is the subject's.
  Renderer renderer(const Cell& cell, const Material& material, Emission glow = Emission::kLights) const;
  Renderer truth(const Cell& cell, const Material& source, Emission glow = Emission::kLights) const;

  Shot shot(const Cell& cell, const Material& material, bool as_truth) const;

  // Of the cells that have values.
  Buffer<Figure> figures() const;

 private:
  void add_cells(const Experiment& experiment);
};

}  // namespace glint
