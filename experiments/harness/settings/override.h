// Changing one value of a tree, for `--set` and `sweep`.
#pragma once

#include "experiments/harness/settings/node.h"

namespace glintsim {

// `path` is keys joined by dots. In a list, a step is an item's `name`, its index, or * for all. Missing mappings are
// made, and the reader then reports a key that should not be there.
void set_value(Node& root, std::string_view path, const Node& value);

// Lays `changes` over `base`, mapping by mapping.
void merge_into(Node& base, const Node& changes);

}  // namespace glintsim
