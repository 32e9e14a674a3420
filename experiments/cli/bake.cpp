#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {

int bake_command(const Arguments& arguments) {
  for (const std::string& line :
       bake_to_folder(arguments.material_request(), arguments.out, arguments.bake, arguments.control))
    print(printable(line) + '\n');
  return kDone;
}

}  // namespace glintsim
