#include "sim/core/memory.h"

#include <cmath>
#include <cstdlib>
#include <new>

#include <tbb/scalable_allocator.h>

#include "sim/core/call.h"
#include "sim/core/error.h"
#include "sim/core/parallel.h"

namespace glint {
namespace {

// Tiles come and go by the thousand, and malloc would hand their pages back to the system each time. AddressSanitizer
// watches only malloc.
#ifdef __SANITIZE_ADDRESS__
void* take_block(size_t bytes) { return std::malloc(bytes); }
void give_block(void* block) { std::free(block); }
#else
void* take_block(size_t bytes) { return scalable_malloc(bytes); }
void give_block(void* block) { scalable_free(block); }
#endif

// Stands just before each block.
struct BlockHeader {
  std::shared_ptr<MemoryAccount> account;
  size_t bytes;
  void* block;
};

[[noreturn]] void refuse(double needed_bytes, size_t budget_bytes) {
  throw OverBudget(fmt::format("needs at least {:.0f} MB of memory, and the budget is {:.0f} MB",
                               std::floor(needed_bytes / 0x1p20) + 1, static_cast<double>(budget_bytes) / 0x1p20));
}

}  // namespace

void* allocate_counted(size_t bytes) {
  const Call* call = current_task().call;
  std::shared_ptr<MemoryAccount> account = call != nullptr ? call->memory : nullptr;
  const size_t used = account ? account->used_bytes += bytes : 0;
  const bool fits = !account || used <= account->budget_bytes;
  size_t room = bytes + kAlignmentBytes;
  void* block = fits ? take_block(sizeof(BlockHeader) + room) : nullptr;
  if (block == nullptr) {
    if (account) account->used_bytes -= bytes;
    if (fits) throw std::bad_alloc();
    refuse(static_cast<double>(used), account->budget_bytes);
  }
  void* values = static_cast<BlockHeader*>(block) + 1;
  std::align(kAlignmentBytes, bytes, values, room);
  new (static_cast<BlockHeader*>(values) - 1) BlockHeader{std::move(account), bytes, block};
  return values;
}

void free_counted(void* memory) noexcept {
  BlockHeader* stored = static_cast<BlockHeader*>(memory) - 1;
  const BlockHeader header = std::move(*stored);
  stored->~BlockHeader();
  give_block(header.block);
  if (header.account) header.account->used_bytes -= header.bytes;
}

void require_memory(double least_bytes) {
  const Call* call = current_task().call;
  if (call != nullptr && least_bytes > static_cast<double>(call->memory->budget_bytes))
    refuse(least_bytes, call->memory->budget_bytes);
}

void release_spare_memory() { scalable_allocation_command(TBBMALLOC_CLEAN_ALL_BUFFERS, nullptr); }

void within_budget(std::string_view doing, const std::function<void()>& work) {
  for (const int threads : {thread_count(), 1}) {
    try {
      return with_threads(threads, work);
    } catch (const OverBudget& error) {
      release_spare_memory();
      if (threads == 1) throw InputError("{} {}; raise --memory, or ask for less", doing, error.what());
    }
  }
}

}  // namespace glint
