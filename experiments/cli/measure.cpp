#include "experiments/cli/console.h"
#include "experiments/cli/request.h"

namespace glintsim {

int measure_command(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments.format);
  const Experiment experiment = material_experiment(arguments);
  print_results(run_experiment(experiment, run_options(arguments)), experiment.published, format);
  return kDone;
}

}  // namespace glintsim
