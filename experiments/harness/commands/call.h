// Each public function is one call, with its own threads, memory and progress.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "glintsim/glintsim.h"

namespace glint {

// Turns our errors into the public ones.
void run_call(const glintsim::Control& control, const std::function<void()>& work);

template <class Work>
auto as_call(const glintsim::Control& control, const Work& work) {
  std::optional<decltype(work())> result;
  run_call(control, [&] { result.emplace(work()); });
  return std::move(result).value();
}

// For a command that takes one material, under one profile and with one seed. Of an experiment it takes the first;
// a request that names several itself is refused.
Configuration only_configuration(const Experiment& experiment, const glintsim::Request& request,
                                 std::string_view command);

}  // namespace glint
