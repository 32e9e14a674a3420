#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace glint {

// Something that the user can mend: a bad file, value or request. Any other exception is a fault of ours or the
// machine's.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

// The work needs more memory than the call allows. It may fit if less is done at once.
class OverBudget : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Cancellation : public std::exception {};

}  // namespace glint
