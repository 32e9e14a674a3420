#pragma once

#include <span>

#include "experiments/harness/config/node.h"
#include "experiments/harness/model/experiment.h"

namespace glint {

// KEY=VALUE, with the value already a node.
struct Setting {
  std::string key;
  Node value;
};

// As it is typed on a command line. `origin` is what messages call it.
Setting parse_setting(const std::string& key, const std::string& value, std::string origin);

// The mapping of an experiment that has only materials.
Node experiment_on(Node materials);

// `reference` is a path, a built-in name or a mapping. Its `chains` may name those in `own_chains`.
Experiment read_experiment(const Node& reference, std::span<const Setting> settings = {},
                           std::span<const ChainSpec> own_chains = {});

}  // namespace glint
