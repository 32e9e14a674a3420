// A change to an experiment that comes from outside its file.
#pragma once

#include "experiments/harness/config/yaml/node.h"

namespace glint {

// KEY=VALUE, with the value already a node.
struct Setting {
  std::string key;
  Node value;
};

// As it is typed on a command line. `origin` is what messages call it.
Setting parse_setting(const std::string& key, const std::string& value, std::string origin);

}  // namespace glint
