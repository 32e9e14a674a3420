#include <csignal>

#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"
#include "experiments/cli/heap.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"

int main(int count, char** words) {
  glintsim::keep_large_heaps();
  // A closed pipe or a file size limit then fails the write, which is reported and cleaned up after.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    int status = glintsim::kDone;
    if (const std::optional<glintsim::Arguments> arguments = glintsim::parse_arguments(count, words)) {
      glintsim::with_threads(arguments->threads, glintsim::ask_for_huge_pages,
                             [&] { status = arguments->command(*arguments); });
    }
    return status;
  } catch (const glintsim::InputError& error) {
    glintsim::tell(fmt::format("glintsim: {}", error.what()));
    return glintsim::kBadInput;
  } catch (const std::bad_alloc&) {
    glintsim::tell("glintsim: out of memory; lower --memory or --threads");
  } catch (const std::exception& error) {
    glintsim::tell(fmt::format("glintsim: {}", error.what()));
  }
  return glintsim::kOtherFailure;
}
