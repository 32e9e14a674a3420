// Bakes a whole material into a folder of maps, with a material.yaml that reads them back.
#pragma once

#include "experiments/harness/model/experiment.h"

namespace glint {

struct ExportOptions {
  std::string format = "exr";
  bool compress = false;
  bool force = false;
};

// Both take the experiment's first material, and its chain: by default fitted, or the mips that maps bring. A region's
// own chain comes before that.
Material bake_material(const Experiment& experiment);
// Returns lines that say what was written.
std::vector<std::string> export_material(const Experiment& experiment, const Path& folder,
                                         const ExportOptions& options);

}  // namespace glint
