#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace glintsim {

// Something that the user can mend: a bad file, value or request. Any other exception is a fault of ours or the
// machine's.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

}  // namespace glintsim
