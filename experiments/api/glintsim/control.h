// What a call may use, how to follow and stop it, and what it throws. Calls share nothing, so several may run at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <stdexcept>

#define GLINTSIM_API __attribute__((visibility("default")))

namespace glintsim {

// Something that the caller can mend: a bad file, value or request. It has the message that the command prints. Any
// other exception is a failure of the machine's or of ours, or comes from a caller's own function.
class GLINTSIM_API InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The call was cancelled. It leaves no file half written, and a study keeps its finished cells.
class GLINTSIM_API Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

struct Control {
  int threads = 0;               // 0: all that the machine, or the container, allows
  std::size_t memory_bytes = 0;  // 0: half of what it allows
  // Is told the share that is done, by one thread at a time.
  std::function<void(double)> progress{};
  // Set it from any thread, or from a signal handler.
  const std::atomic<bool>* cancel = nullptr;
};

// For a program that is a command. The library never calls either.
// Whether standard error is a terminal, where a progress bar belongs.
GLINTSIM_API bool errors_go_to_a_terminal();
// Makes a closed pipe or a file size limit fail the write, in place of ending the process.
GLINTSIM_API void report_failed_writes();

}  // namespace glintsim
