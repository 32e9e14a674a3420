#include "sim/render/profile.h"

namespace glint {

extern const ImageStage kCoat, kAntiFirefly, kRcas;

std::span<const ImageStage> image_stages() {
  static const std::array kTable = {kCoat, kAntiFirefly, kRcas};
  return kTable;
}

void Profile::keep_lighting_only() {
  jitter_frames = 1;
  coarse_shading = false;
  temporal = {};
  std::erase_if(image_stages, [](const ChosenStage& chosen) { return chosen.stage->reach > 0; });
}

}  // namespace glint
