// Finding what a setting names: a file, or something built in.
#pragma once

#include <optional>

#include "experiments/harness/config/yaml/inputs.h"

namespace glint {

// From `folder`, with backslashes as slashes, and in another letter case if only that exists.
Path resolve_path(const Path& folder, std::string text);

// False too where it cannot be told.
bool path_exists(const Path& path);

// For a path with * or ? in it, a node for each file or folder that matches, in order; otherwise the node itself.
std::vector<Node> expand_glob(const Node& reference);

// `kind` is the folder that they are shipped in: materials, profiles, published or experiments.
std::vector<std::string> builtin_names(std::string_view kind);

bool is_built_in(std::string_view kind, std::string_view name);

// The mapping that a node is, or that it names by a path or a built-in name. A folder stands for `file_in_folder`. A
// mapping that has no `name` gets its file's.
Node load_document(const Node& reference, std::string_view kind, Inputs& inputs, std::string_view file_in_folder = {});

}  // namespace glint
