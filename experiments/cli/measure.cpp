#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {

int measure_command(const Arguments& arguments) {
  print_results(measure(arguments.material_request(), arguments.control), arguments.format);
  return kDone;
}

}  // namespace glintsim
