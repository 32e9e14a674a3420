#include "experiments/cli/console.h"
#include "experiments/cli/request.h"
#include "experiments/harness/output/export.h"
#include "experiments/harness/reporting/table.h"

namespace glintsim {

int bake_command(const Arguments& arguments) {
  const ExportOptions options = {arguments.chain, arguments.bake_format, arguments.compress, arguments.force};
  for (const std::string& line :
       export_material(material_experiment(arguments), arguments.out, options, run_options(arguments).memory)) {
    print(printable(line) + '\n');
  }
  return kDone;
}

}  // namespace glintsim
