// Small pictures of each chain at each scale, for a report or a preview.
#pragma once

#include "experiments/harness/study/renderers.h"
#include "sim/formats/raster.h"

namespace glint {

struct Swatches {
  std::string caption;
  std::vector<std::string> chains;
  std::vector<std::pair<std::string, std::vector<ByteImage>>>
      rows;  // a scale, and a picture for each chain that has it
};

// Both take the job's cells of one region under its first condition.
void add_swatch_needs(const Job& job, TexelNeeds& needs);
// Swatches are enlarged to about `width_pixels`, unless that is 0.
Swatches render_swatches(const Job& job, ChainMaps& bakery, int width_pixels = 0);

}  // namespace glint
