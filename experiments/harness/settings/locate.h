// Finding what a setting names: a file, or something built in.
#pragma once

#include <optional>

#include "experiments/harness/settings/node.h"

namespace glintsim {

// From `folder`, with backslashes as slashes, and in another letter case if only that exists.
Path resolve_path(const Path& folder, std::string text);

// The file that a node names; or, for a name with {level} in it, one for each level. Records them in the node.
const std::vector<Path>& resolve_files(Node& node);

// `kind` is the folder that they are shipped in: materials, profiles, published or experiments.
std::vector<std::string> builtin_names(std::string_view kind);

// The mapping that a node is, or that it names by a path or a built-in name. A folder stands for `file_in_folder`. A
// mapping that has no `name` gets its file's.
Node load_document(const Node& reference, std::string_view kind, std::string_view file_in_folder = {});

}  // namespace glintsim
