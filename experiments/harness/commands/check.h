// All that `check` does for one experiment.
#pragma once

#include "experiments/harness/report/checks/checks.h"

namespace glint {

// The baseline that an experiment names; or else, beside its file, NAME.baseline.json if that exists or is to be
// written.
std::optional<Path> baseline_path(const Experiment& experiment, bool update);

// With `update`, writes the baseline in place of comparing with it, unless an expectation fails. An experiment with
// nothing to check, or whose baseline is missing, is an InputError.
Suite run_checks(const Experiment& experiment, bool update);

// Fails unless the file is absent, empty, or a JUnit report of ours.
void claim_junit(const Path& path);

}  // namespace glint
