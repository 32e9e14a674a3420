#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {

int merge_command(const Arguments& arguments) {
  const Results results = merge(arguments.inputs, arguments.out, arguments.control);
  print_results(results, arguments.format);
  if (results.measured_cells() > 0)
    tell("Measured " + std::to_string(results.measured_cells()) +
         " cells again, which the shards lack or had from another build.");
  return kDone;
}

}  // namespace glintsim
