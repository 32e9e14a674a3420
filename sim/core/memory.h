// Whatever grows with the input is allocated here, and so counted against the call's budget.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace glint {

constexpr size_t kAlignmentBytes = 64;

// Throws an OverBudget in place of passing the budget.
void* allocate_counted(size_t bytes);
void free_counted(void* memory) noexcept;

template <class Value>
struct CountingAllocator {
  using value_type = Value;

  CountingAllocator() = default;
  template <class Other>
  CountingAllocator(const CountingAllocator<Other>& /*other*/) {}
  Value* allocate(size_t count) { return static_cast<Value*>(allocate_counted(count * sizeof(Value))); }
  void deallocate(Value* values, size_t /*count*/) { free_counted(values); }
  bool operator==(const CountingAllocator&) const = default;
};

template <class Value>
using Buffer = std::vector<Value, CountingAllocator<Value>>;
using Bytes = std::basic_string<char, std::char_traits<char>, CountingAllocator<char>>;

struct MemoryAccount;

// Counts what another library is about to allocate, for as long as this lives.
class MemoryReservation {
 public:
  explicit MemoryReservation(double bytes);
  MemoryReservation(const MemoryReservation&) = delete;
  MemoryReservation& operator=(const MemoryReservation&) = delete;
  ~MemoryReservation();

 private:
  size_t bytes_;
  std::shared_ptr<MemoryAccount> account_;
};

// For refusing early: throws an OverBudget if work that is sure to need `least_bytes` cannot have them.
void require_memory(double least_bytes);

// What earlier work freed goes back to the system, so that it and the next do not add up.
void release_spare_memory();

// Runs `work`; if that passes the budget, again on one thread; and if that does too, throws an InputError that says
// what it was `doing`. So whether a request is refused does not depend on timing.
void within_budget(std::string_view doing, const std::function<void()>& work);

}  // namespace glint
