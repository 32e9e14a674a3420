#include "sim/stages/image_stage.h"

namespace glintsim {

extern const ImageStage kCoat, kAntiFirefly, kRcas;

std::span<const ImageStage> image_stages() {
  static const std::array kTable = {kCoat, kAntiFirefly, kRcas};
  return kTable;
}

}  // namespace glintsim
