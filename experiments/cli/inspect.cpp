#include "experiments/harness/inspect.h"

#include "experiments/cli/console.h"
#include "experiments/cli/request.h"

namespace glintsim {

int inspect_command(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments.format);
  Arguments with_chain = arguments;
  if (!arguments.chain.empty()) with_chain.options["chains"] = arguments.chain;
  print_results(inspect(material_experiment(with_chain), run_options(arguments).memory), {}, format);
  return kDone;
}

}  // namespace glintsim
