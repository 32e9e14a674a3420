// As it loads, Debian's Highway 1.0.3 spends 3 ms calibrating a timer for its own benchmarks: a tenth of a whole table.
// Nothing here uses that timer, so the command answers in its place.
#include <cstdint>

namespace hwy::platform {

// NOLINTNEXTLINE(readability-identifier-naming): Highway's name
uint64_t TimerResolution() { return 1; }

}  // namespace hwy::platform
