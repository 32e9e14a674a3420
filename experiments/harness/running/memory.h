#pragma once

#include <string_view>

namespace glintsim {

class MemoryBudget {
 public:
  // Half of the machine's memory.
  MemoryBudget();
  // As in 512M or 4GB; a bare number is in MB.
  explicit MemoryBudget(std::string_view amount);

  double bytes() const { return bytes_; }
  // Throws an InputError, before anything is allocated, if `what` needs more.
  void require(double needed_bytes, std::string_view what) const;

 private:
  double bytes_;
};

}  // namespace glintsim
