#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "experiments/cli/arguments.h"
#include "experiments/cli/console.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"

namespace {

// A table takes tens of milliseconds, and first touching its memory in small pages would be a third of that. So all
// threads share one heap, in huge pages, which is not given back between cells. Untouched pages cost nothing.
void use_huge_heap() {
  constexpr int kHeapBytes = 256 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapBytes);
  mallopt(M_TOP_PAD, kHeapBytes);
  auto* const start = static_cast<char*>(sbrk(0));
  void* volatile growing = std::malloc(1 << 20);
  std::free(growing);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
}

}  // namespace

int main(int count, char** words) {
  use_huge_heap();
  // A closed pipe or a file size limit then fails the write, which is reported and cleaned up after.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    int status = glintsim::kDone;
    if (const std::optional<glintsim::Arguments> arguments = glintsim::parse_arguments(count, words)) {
      glintsim::with_threads(arguments->threads, [&] { status = arguments->command(*arguments); });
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
