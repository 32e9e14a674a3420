#pragma once

#include "experiments/harness/commands/card/focus.h"
#include "experiments/harness/study/chain_maps.h"

namespace glint {

// The truth of a cell's material, close up and under a few lights.
Cell source_cell(Cell cell);

struct SourceFault {
  std::string cause;             // and what to do
  bool is_of_the_count = false;  // the flakes shine, but under the threshold, on which no figure of the card rests
};

// Why even an ideal camera finds little sparkle in that cell; nothing if it finds enough.
std::optional<SourceFault> find_source_fault(Cell source, const Focus& focus, ChainMaps& maps);

}  // namespace glint
