// From a caller's request to an experiment.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "glintsim/request.h"

namespace glint {

// `unused` are the keys that the command has no use for. A setting of one is refused, as it would do nothing.
Experiment read_request(const glintsim::Request& request, std::string_view command = {},
                        std::initializer_list<std::string_view> unused = {});

// For a command that shows one material's card: under the standard conditions, unless the request names others.
Experiment read_card_request(const glintsim::Request& request, std::string_view command);

// Of a kind: materials, profiles, conditions, experiments or chains.
std::vector<std::string> names_of_kind(std::string_view kind);

}  // namespace glint
