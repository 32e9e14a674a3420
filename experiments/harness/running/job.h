// All the cells that share one bake: one material, at one seed and one value of each swept key that changes its maps.
#pragma once

#include "experiments/harness/reading/experiment.h"
#include "experiments/harness/running/results.h"
#include "experiments/harness/running/subject.h"

namespace glintsim {

// A profile and a setup, at one point of the sweep.
struct Condition {
  uint32_t point = 0;
  Profile profile;
  Setup setup;
  Threshold threshold;
  std::vector<std::string> metrics;
  std::array<Node, 2> resolved;  // the profile's and the setup's settings
};

struct Cell {
  size_t condition = 0;
  size_t region = 0;
  size_t choice = 0;
  Scale scale;
  std::vector<double> values{};  // one for each metric, once measured
};

class Job {
 public:
  static size_t count(const Experiment& experiment);
  Job(const Experiment& experiment, size_t index, MapCache& cache, const MemoryBudget& budget);

  const Subject& subject() const { return subject_; }
  const Node& resolved_material() const { return resolved_material_; }
  bool reads(const Path& file) const;
  std::optional<uint64_t> seed(size_t region) const;
  const std::vector<Condition>& conditions() const { return conditions_; }
  const std::vector<ChainChoice>& choices() const { return choices_; }
  std::vector<Cell>& cells() { return cells_; }
  const std::vector<Cell>& cells() const { return cells_; }

  Shot shot(const Cell& cell, const Material& material) const;
  Baked bake(const TexelNeeds& needs) const { return subject_.bake(choices_, needs, conditions_[0].setup.storage); }
  double bake_bytes(const TexelNeeds& needs) const {
    return subject_.bake_bytes(choices_, needs, conditions_[0].setup.storage);
  }

  // Finds the texels that the cells with no values need, and returns the memory that measuring them takes.
  double plan();
  // Measures those cells, and calls `done` on each, from any thread.
  void measure(const std::function<void(const Cell&)>& done);

  // Of the cells that have values.
  std::vector<Figure> figures() const;

 private:
  void add_conditions(const Experiment& experiment, size_t job);
  void add_cells(const Experiment& experiment, size_t condition);
  std::vector<double> measure_cell(const Cell& cell, const Baked& baked) const;

  std::optional<uint64_t> seed_;
  Node resolved_material_;
  Subject subject_;
  std::vector<Condition> conditions_;
  std::vector<ChainChoice> choices_;
  std::vector<Cell> cells_;
  TexelNeeds needs_;
};

}  // namespace glintsim
