#include <csignal>

#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"

namespace {

std::atomic<bool> interrupted = false;
volatile std::sig_atomic_t caught_signal = 0;

// The first asks the work to stop and clean up. A second ends the process at once.
void on_signal(int number) {
  caught_signal = number;
  interrupted = true;
  static_cast<void>(std::signal(number, SIG_DFL));
}

int run(int count, char** words) {
  try {
    std::optional<glintsim::Arguments> arguments = glintsim::parse_arguments(count, words);
    if (!arguments) return glintsim::kDone;
    arguments->control.cancel = &interrupted;
    arguments->control.progress = glintsim::progress_bar();
    return arguments->command(*arguments);
  } catch (const glintsim::Cancelled&) {
    glintsim::clear_progress_bar();
  } catch (const glintsim::InputError& error) {
    glintsim::tell(std::string("glintsim: ") + error.what());
    return glintsim::kBadInput;
  } catch (const std::bad_alloc&) {
    glintsim::tell("glintsim: out of memory; lower --memory or --threads");
  } catch (const std::exception& error) {
    glintsim::tell(std::string("glintsim: ") + error.what());
  }
  return glintsim::kOtherFailure;
}

}  // namespace

int main(int count, char** words) {
  glintsim::report_failed_writes();
  for (const int number : {SIGINT, SIGTERM}) {
    if (std::signal(number, on_signal) == SIG_IGN) static_cast<void>(std::signal(number, SIG_IGN));
  }
  const int status = run(count, words);
  // A shell can tell that a command was interrupted only if the signal ends it.
  if (caught_signal != 0) static_cast<void>(std::raise(caught_signal));
  return status;
}
