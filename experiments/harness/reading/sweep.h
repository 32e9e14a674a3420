// The keys that `--set` and `sweep` take, and the sweep itself.
#pragma once

#include "experiments/harness/reading/experiment.h"

namespace glintsim {

struct RoutedKey {
  KeyOwner owner;
  std::string path;
};

// By its first step. "material." or "profile." may stand before it.
RoutedKey route_key(std::string_view key, const Node& blamed);

// A key that `settings` fix is no longer swept.
void read_sweep(Node& sweep, std::span<const Setting> settings, Experiment& experiment);

// Fails on a key that the experiment's seeds would override.
void check_takes_effect(std::string_view key, const Node& blamed, const Experiment& experiment);

void check_cell_count(const Experiment& experiment);

// Reads each value of each axis once, so that a bad one fails before any work.
void check_sweep_values(const Experiment& experiment);

}  // namespace glintsim
