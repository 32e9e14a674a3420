#pragma once

#include "experiments/harness/settings/node.h"
#include "sim/pipeline/profile.h"

namespace glintsim {

// The whole mapping of a profile that a node names or gives, with its `base` beneath it.
Node load_profile(const Node& reference);

// Resolves the tree in place: see Fields.
Profile read_profile(Node& node);

}  // namespace glintsim
