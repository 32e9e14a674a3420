#include "experiments/cli/console.h"
#include "experiments/cli/request.h"
#include "experiments/harness/output/study.h"

namespace glintsim {

int run_command(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments.format);
  Experiment experiment = named_experiment(arguments, arguments.inputs[0]);
  if (arguments.out.empty()) {
    print_results(run_experiment(experiment, run_options(arguments)), experiment.published, format);
    return kDone;
  }
  const Study study = run_study(std::move(experiment), arguments.out, arguments.force, run_options(arguments));
  print_results(study.results, study.experiment.published, format);
  if (study.recalled_cells > 0) tell(fmt::format("Went on from {} finished cells.", study.recalled_cells));
  tell(fmt::format("Wrote the results to {}.", arguments.out));
  return kDone;
}

}  // namespace glintsim
