#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {

int check_command(const Arguments& arguments) {
  std::vector<Request> requests;
  for (const std::string& name : arguments.inputs) requests.push_back(arguments.request(name));
  const Checks checks = check(requests, arguments.check, arguments.control);
  for (const std::string& note : checks.notes()) tell(note);
  print(checks.text(arguments.format));
  int status = checks.passed() ? kDone : kCheckFailed;
  for (const Check& one : checks.all()) {
    if (one.outcome != Check::Outcome::kError) continue;
    tell("glintsim: " + one.place + (one.place.empty() ? "" : ": ") + one.message);
    status = kBadInput;
  }
  return status;
}

}  // namespace glintsim
