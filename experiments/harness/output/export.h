// Bakes a whole material into a folder of maps, with a material.yaml that reads them back.
#pragma once

#include "experiments/harness/reading/experiment.h"
#include "experiments/harness/running/memory.h"

namespace glintsim {

struct ExportOptions {
  std::string chain;  // for regions that name none; by default resolved, or for maps their stored chain
  std::string format = "exr";
  bool compress = false;
  bool force = false;
};

// Takes the experiment's material. Returns lines that say what was written.
std::vector<std::string> export_material(const Experiment& experiment, const Path& folder, const ExportOptions& options,
                                         const MemoryBudget& budget);

}  // namespace glintsim
