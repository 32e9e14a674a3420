#include "experiments/cli/console.h"
#include "experiments/cli/request.h"
#include "experiments/harness/output/study.h"

namespace glintsim {

int merge_command(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments.format);
  const std::vector<Path> shards(arguments.inputs.begin(), arguments.inputs.end());
  const Study study = merge_shards(shards, arguments.out, arguments.force, run_options(arguments));
  print_results(study.results, study.experiment.published, format);
  return kDone;
}

}  // namespace glintsim
