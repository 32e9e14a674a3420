#include "experiments/cli/console.h"
#include "experiments/cli/request.h"
#include "experiments/harness/checking/gate.h"
#include "experiments/harness/reporting/table.h"

namespace glintsim {

int check_command(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments.format);
  if (std::filesystem::is_regular_file(arguments.junit) && read_file(arguments.junit, 1).find_first_not_of('<') == 0) {
    throw InputError("{} exists and is not XML, so --junit will not replace it; choose another name", arguments.junit);
  }
  std::vector<Suite> suites;
  for (const std::string& name : arguments.inputs) {
    try {
      const Experiment experiment = named_experiment(arguments, name);
      const Suite& suite = suites.emplace_back(run_checks(experiment, arguments.update, run_options(arguments)));
      if (!arguments.update) continue;
      const std::string baseline = baseline_path(experiment, true).value_or("").string();
      tell(suite.passed() ? fmt::format("Wrote {}.", baseline)
                          : fmt::format("Left {} as it was, as an expectation is not met.", baseline));
    } catch (const InputError& error) {  // the other files still run, and a CI server still gets its report
      suites.push_back({name, {{Check::Outcome::kError, {}, name, error.what()}}});
    }
  }
  if (!arguments.junit.empty()) write_file(arguments.junit, to_junit(suites));
  print(format == OutputFormat::kCsv    ? to_csv(suites)
        : format == OutputFormat::kJson ? to_json(suites)
                                        : to_summary(suites, format == OutputFormat::kMarkdown));
  int status = kDone;
  for (const Suite& suite : suites) {
    if (!suite.passed()) status = std::max<int>(status, kCheckFailed);
    for (const Check& check : suite.checks) {
      if (check.outcome != Check::Outcome::kError) continue;
      tell(fmt::format("glintsim: {}{}{}", check.place, check.place.empty() ? "" : ": ", check.message));
      status = kBadInput;
    }
  }
  return status;
}

}  // namespace glintsim
