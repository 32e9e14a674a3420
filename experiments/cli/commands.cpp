// Each subcommand hands its arguments to the library, and prints what comes back.
#include <algorithm>
#include <charconv>

#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace glintsim {
namespace {

Shard parse_shard(const std::string& text) {
  if (text.empty()) return {};
  Shard shard = {0, 0};
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.index).ptr;
  if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end || shard.index < 1 ||
      shard.index > shard.count)
    throw InputError("--shard " + text + ": write I/N with I from 1 to N, as in 1/4");
  return shard;
}

}  // namespace

Request Arguments::request(const std::string& experiment) const {
  Request request = {.experiment = experiment, .settings = options};
  for (const std::string& text : settings) request.settings.push_back(parse_setting(text));
  return request;
}

Request Arguments::material_request() const {
  Request whole = request({});
  if (!inputs.empty()) whole.materials = {inputs[0]};
  if (inputs.empty() &&
      std::ranges::any_of(options, [](const Setting& option) { return option.key.starts_with("maps."); }))
    whole.materials.emplace_back();
  return whole;
}

int run_command(const Arguments& arguments) {
  const Request request = arguments.request(arguments.inputs[0]);
  if (arguments.out.path.empty()) {
    print_results(measure(request, arguments.control), arguments.format);
    return kDone;
  }
  const Results results = run_study(request, arguments.out, parse_shard(arguments.shard), arguments.control);
  print_results(results, arguments.format);
  if (results.recalled_cells() > 0)
    tell("Went on from " + std::to_string(results.recalled_cells()) + " finished cells.");
  tell("Wrote the results to " + arguments.out.path + '.');
  return kDone;
}

int measure_command(const Arguments& arguments) {
  print_results(measure(arguments.material_request(), arguments.control), arguments.format);
  return kDone;
}

int bake_command(const Arguments& arguments) {
  for (const std::string& line :
       bake_to_folder(arguments.material_request(), arguments.out, arguments.bake, arguments.control))
    print(printable(line) + '\n');
  return kDone;
}

int inspect_command(const Arguments& arguments) {
  print_results(inspect(arguments.material_request(), arguments.control), arguments.format);
  return kDone;
}

int render_command(const Arguments& arguments) {
  render_to_file(arguments.material_request(), arguments.out.path, arguments.picture, arguments.control);
  tell("Wrote " + arguments.out.path + '.');
  return kDone;
}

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

int merge_command(const Arguments& arguments) {
  const Results results = merge(arguments.inputs, arguments.out, arguments.control);
  print_results(results, arguments.format);
  if (results.measured_cells() > 0)
    tell("Measured " + std::to_string(results.measured_cells()) +
         " cells again, which the shards lack or had from another build.");
  return kDone;
}

}  // namespace glintsim
