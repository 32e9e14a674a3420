// The part of an experiment that is neither material nor profile, and that a sweep can change.
#pragma once

#include "experiments/harness/settings/node.h"
#include "sim/formats/map_writer.h"
#include "sim/pipeline/shot.h"

namespace glintsim {

struct Setup {
  Scene scene;
  Storage storage = Storage::kFloat;
  std::optional<float> threshold;
  bool moves = false;
  bool skip = true;
};

constexpr std::array<std::string_view, 7> kSetupKeys = {"view",    "lid",       "lights", "motion",
                                                        "storage", "threshold", "skip"};

// From a mapping of those keys, which it resolves in place: see Fields.
Setup read_setup(Node& node);

// [off normal, azimuth], or the first alone.
Direction as_direction(const Node& node, double most_off_normal_deg);

}  // namespace glintsim
