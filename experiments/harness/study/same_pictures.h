// Chains often share planes, and level 0 above all. Cells that differ only in planes which they do not read have the
// same pictures, so one is measured for all.
#pragma once

#include "experiments/harness/study/renderers.h"

namespace glint {

class Twins {
 public:
  // There is a material for each of the job's chains.
  Twins(const Job& job, std::span<Cell* const> cells, std::span<const Material> materials);

  // One cell of each kind, in their order.
  const std::vector<Cell*>& firsts() const { return firsts_; }
  // One of those, and the others of its kind.
  const std::vector<Cell*>& like(const Cell* first) const { return like_.at(first); }

 private:
  std::vector<Cell*> firsts_;
  std::map<const Cell*, std::vector<Cell*>> like_;
};

}  // namespace glint
