// Runs a call on a thread of its own. Meanwhile the caller's thread, and no other, watches for Ctrl-C, shows progress
// and runs the caller's own functions.
#pragma once

#include <pybind11/pybind11.h>

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <optional>

#include "glintsim/control.h"

namespace glintsim {

class CallRunner {
 public:
  // With the GIL held. `progress` may be None.
  void run(const std::function<void(const Control&)>& work, Control control, const pybind11::object& progress);

  // From any other thread: runs `task` with the GIL, and waits for it.
  void ask(const std::function<void()>& task);

 private:
  struct Callback {
    const std::function<void()>* task;
    std::promise<void> done;
  };

  // The callbacks that came within a short wait; nothing once the call has ended.
  std::optional<std::deque<Callback>> wait();
  // The first failure cancels the call, and is what it throws.
  bool attempt(const std::function<void()>& task);

  std::mutex guard_;
  std::condition_variable changed_;
  std::deque<Callback> callbacks_;
  bool ended_ = false;
  std::atomic<bool> cancel_ = false;
  std::exception_ptr failure_;
};

}  // namespace glintsim
