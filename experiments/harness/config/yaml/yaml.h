// Between YAML text and nodes.
#pragma once

#include "experiments/harness/config/yaml/node.h"

namespace glint {

Node parse_yaml(std::string text, Source source);
Node load_yaml(const InputFile& file, bool hides_built_in);

// A value typed on the command line, as YAML or as plain text. `origin` is what messages call it.
Node parse_argument(std::string_view value, std::string origin);
Node text_node(std::string text, std::string origin);

std::string to_yaml(const Node& node);
// On one line; plain text stays as it is.
std::string to_label(const Node& node);

}  // namespace glint
