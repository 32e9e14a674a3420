#include "experiments/python/call_runner.h"

#include <utility>

namespace glintsim {

namespace py = pybind11;

void CallRunner::run(const std::function<void(const Control&)>& work, Control control, const py::object& progress) {
  std::atomic<double> share = 0;
  control.cancel = &cancel_;
  control.progress = [&](double done) { share = done; };
  std::packaged_task<void()> call([&] { work(control); });
  std::thread worker([&] {
    call();
    const std::scoped_lock lock(guard_);
    ended_ = true;
    changed_.notify_one();
  });
  while (std::optional<std::deque<Callback>> callbacks = wait()) {
    attempt([&] {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!progress.is_none()) progress(share.load());
    });
    for (Callback& callback : *callbacks)
      attempt(*callback.task) ? callback.done.set_value()
                              : callback.done.set_exception(std::make_exception_ptr(Cancelled()));
  }
  worker.join();
  if (failure_) std::rethrow_exception(failure_);
  call.get_future().get();
  if (!progress.is_none()) progress(1.0);
}

void CallRunner::ask(const std::function<void()>& task) {
  std::unique_lock lock(guard_);
  std::future<void> done = callbacks_.emplace_back(Callback{&task, {}}).done.get_future();
  changed_.notify_one();
  lock.unlock();
  done.get();
}

std::optional<std::deque<CallRunner::Callback>> CallRunner::wait() {
  const py::gil_scoped_release others_may_run;
  std::unique_lock lock(guard_);
  changed_.wait_for(lock, std::chrono::milliseconds(100), [&] { return ended_ || !callbacks_.empty(); });
  if (ended_) return std::nullopt;
  return std::exchange(callbacks_, {});
}

bool CallRunner::attempt(const std::function<void()>& task) {
  try {
    if (!failure_) task();
  } catch (...) {
    failure_ = std::current_exception();
    cancel_ = true;
  }
  return !failure_;
}

}  // namespace glintsim
