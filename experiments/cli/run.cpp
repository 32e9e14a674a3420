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

}  // namespace glintsim
