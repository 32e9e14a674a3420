// Changing one value of a tree, for `--set` and `sweep`.
#pragma once

#include "experiments/harness/config/yaml/node.h"

namespace glint {

// Before an index, it keeps that from being taken for a name.
constexpr char kIndexMark = '#';

// `path` is keys joined by dots. In a list, a step is an item's `name`, its index, or * for all. Missing mappings are
// made, and the reader then reports a key that should not be there.
void set_value(Node& root, std::string_view path, const Node& value);

// Lays `changes` over `base`, mapping by mapping.
void merge_into(Node& base, const Node& changes);

// To a material's `notes`, which reports print.
void add_note(Node& material, std::string text);

}  // namespace glint
