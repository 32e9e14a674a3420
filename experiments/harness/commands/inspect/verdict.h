// The opening of `inspect`: how a chain's pictures compare with the truth.
#pragma once

#include "experiments/harness/commands/look.h"

namespace glint {

// From the look metrics of a cell, at a close-up and at a face. `harm` is the worst that was found in the maps, if
// anything, and `argument` names the material in the command that it suggests.
std::vector<std::string> describe_look(const Cell& cell, const Values& close, const Values& face,
                                       const std::string& harm, const std::string& argument);

}  // namespace glint
