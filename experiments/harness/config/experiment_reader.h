#pragma once

#include <span>

#include "experiments/harness/config/yaml/setting.h"
#include "experiments/harness/model/experiment.h"

namespace glint {

// The mapping of an experiment that has only materials.
Node experiment_on(Node materials, std::string name);

// What an experiment that names no conditions is seen under.
enum class DefaultConditions : std::uint8_t { kNone, kCard };

// `reference` is a path, a built-in name or a mapping. Its `chains` may name those in `own_chains`.
Experiment read_experiment(const Node& reference, std::vector<Setting> settings = {},
                           std::span<const ChainSpec> own_chains = {},
                           DefaultConditions conditions = DefaultConditions::kNone);

}  // namespace glint
