// `measure`, and `run` with no folder.
#include "experiments/harness/commands/call.h"
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/request.h"

namespace glintsim {
namespace {

std::vector<Row> rows_of(Request request, const std::vector<std::string>& settings) {
  for (const std::string& text : settings) request.settings.push_back(parse_setting(text));
  return measure(request).rows();
}

}  // namespace

Results measure(const Request& request, const Control& control) {
  return glint::as_call(control, [&] {
    // An experiment's file may be run and checked with the same settings.
    const glint::Experiment experiment = request.experiment.empty()
                                             ? glint::read_request(request, "measure", {"expect", "baseline", "plot"})
                                             : glint::read_request(request);
    return to_public(run_experiment(experiment), experiment.published);
  });
}

std::vector<Row> measure(const std::string& material, const std::vector<std::string>& settings) {
  return rows_of({.materials = {material}}, settings);
}

std::vector<Row> run(const std::string& experiment, const std::vector<std::string>& settings) {
  return rows_of({experiment}, settings);
}

}  // namespace glintsim
