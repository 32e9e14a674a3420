#include "experiments/harness/running/memory.h"

#include <unistd.h>

#include <charconv>
#include <cmath>

#include "sim/support/names.h"

namespace glintsim {

MemoryBudget::MemoryBudget()
    : bytes_(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 2) {}

MemoryBudget::MemoryBudget(std::string_view amount) : bytes_(0) {
  const char* end = std::from_chars(amount.data(), amount.data() + amount.size(), bytes_).ptr;
  std::string unit = lower_case(amount.substr(end - amount.data()));
  std::erase_if(unit, [](char letter) { return letter == ' ' || letter == 'i'; });
  if (unit.size() == 2 && unit[1] == 'b') unit.pop_back();
  const size_t power = unit.empty()       ? 2
                       : unit.size() == 1 ? std::string_view("bkmgt").find(unit[0])
                                          : std::string::npos;
  if (!(bytes_ > 0) || power == std::string::npos)
    throw InputError("--memory {}: write an amount such as 512M or 4G", amount);
  bytes_ *= std::pow(1024, power);
}

void MemoryBudget::require(double needed_bytes, std::string_view what) const {
  if (needed_bytes <= bytes_) return;
  throw InputError("{} needs about {:.0f} MB of memory, and the budget is {:.0f} MB; raise --memory, or ask for less",
                   what, std::ceil(needed_bytes / 0x1p20), bytes_ / 0x1p20);
}

}  // namespace glintsim
