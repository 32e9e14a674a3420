#include "experiments/cli/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <utility>

namespace glintsim {
namespace {

constexpr int kMainHeapBytes = 256 << 20;
constexpr int kThreadHeapBytes = 62 << 20;  // glibc's are 64 MiB

}  // namespace

void keep_large_heaps() {
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * kMainHeapBytes);
  mallopt(M_TOP_PAD, kMainHeapBytes);
}

void ask_for_huge_pages() {
  thread_local bool asked = false;
  if (std::exchange(asked, true)) return;
  auto* const growing = static_cast<char*>(std::malloc(1 << 20));
  madvise(growing - reinterpret_cast<uintptr_t>(growing) % getpagesize(),
          gettid() == getpid() ? kMainHeapBytes : kThreadHeapBytes, MADV_HUGEPAGE);
  std::free(growing);
}

}  // namespace glintsim
