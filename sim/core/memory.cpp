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

// Work that is stopped part of the way through shows only that the budget is too small, and not by how much.
std::shared_ptr<MemoryAccount> charge(size_t bytes) {
  const Call* call = current_task().call;
  if (call == nullptr) return nullptr;
  MemoryAccount& account = *call->memory;
  if (account.used_bytes.fetch_add(bytes) + bytes <= account.budget_bytes) return call->memory;
  account.used_bytes -= bytes;
  throw OverBudget(fmt::format("needs more memory than the budget of {:.0f} MB",
                               static_cast<double>(account.budget_bytes) / 0x1p20));
}

}  // namespace

void* allocate_counted(size_t bytes) {
  std::shared_ptr<MemoryAccount> account = charge(bytes);
  size_t room = bytes + kAlignmentBytes;
  void* block = take_block(sizeof(BlockHeader) + room);
  if (block == nullptr) {
    if (account) account->used_bytes -= bytes;
    throw std::bad_alloc();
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

MemoryReservation::MemoryReservation(double bytes) : bytes_(static_cast<size_t>(bytes)) {
  require_memory(bytes);
  account_ = charge(bytes_);
}

MemoryReservation::~MemoryReservation() {
  if (account_) account_->used_bytes -= bytes_;
}

void require_memory(double least_bytes) {
  const Call* call = current_task().call;
  if (call == nullptr || least_bytes <= static_cast<double>(call->memory->budget_bytes)) return;
  throw OverBudget(fmt::format("needs at least {:.0f} MB of memory, and the budget is {:.0f} MB",
                               std::ceil(least_bytes / 0x1p20),
                               static_cast<double>(call->memory->budget_bytes) / 0x1p20));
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
