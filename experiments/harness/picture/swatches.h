// Small pictures of each chain at each scale, for a report or a preview.
#pragma once

#include "experiments/harness/study/chain_maps.h"
#include "sim/formats/raster.h"

namespace glint {

struct Swatches {
  std::string caption;
  std::vector<std::string> chains;
  std::vector<std::pair<std::string, std::vector<ByteImage>>>
      rows;  // a scale, and a picture for each chain that has it
};

// Both take cells of one region and one setup.
void add_swatch_needs(const LoadedMaterial& loaded, std::span<const Cell> cells, TexelNeeds& needs);
// Swatches are enlarged to about `width_pixels`, unless that is 0.
Swatches render_swatches(std::span<const Cell> cells, ChainMaps& maps, int width_pixels = 0);

}  // namespace glint
