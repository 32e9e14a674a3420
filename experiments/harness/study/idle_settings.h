// A setting of a part that no cell has, such as the radius of a flat lid, would do nothing.
#pragma once

#include "experiments/harness/model/experiment.h"

namespace glint {

// Over all of an experiment's cells. Such a setting is an InputError. A file that sweeps such a key must still open, so
// that gives a note.
std::vector<std::string> check_idle_settings(const Experiment& experiment);
// Over a command's own cells.
void check_idle_settings(const Experiment& experiment, std::span<const Cell> cells);

}  // namespace glint
