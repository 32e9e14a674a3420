#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {

int render_command(const Arguments& arguments) {
  render_to_file(arguments.material_request(), arguments.out.path, arguments.picture, arguments.control);
  tell("Wrote " + arguments.out.path + '.');
  return kDone;
}

}  // namespace glintsim
