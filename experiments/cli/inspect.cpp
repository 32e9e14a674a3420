#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {

int inspect_command(const Arguments& arguments) {
  print_results(inspect(arguments.material_request(), arguments.control), arguments.format);
  return kDone;
}

}  // namespace glintsim
