// What one call of the library may use. It follows the call's work from thread to thread, so that calls made at the
// same time share nothing.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>

namespace glint {

struct MemoryAccount {
  size_t budget_bytes = SIZE_MAX;
  std::atomic<size_t> used_bytes = 0;
};

struct Call {
  std::shared_ptr<MemoryAccount> memory = std::make_shared<MemoryAccount>();  // planes may outlive the call
  const std::atomic<bool>* cancel = nullptr;
  std::function<void(double)> progress{};
  std::mutex reporting{};
  double done = 0;
};

// A part of a call's work, and the share of the call's progress that it stands for.
struct Task {
  Call* call = nullptr;
  double share = 0;
};

// Outside any call there is no limit, and no one to report to.
Task current_task();

// Makes a task this thread's, until it goes out of scope.
class TaskScope {
 public:
  explicit TaskScope(Task task);
  // A part of the current task.
  explicit TaskScope(double part) : TaskScope({current_task().call, current_task().share * part}) {}
  TaskScope(const TaskScope&) = delete;
  TaskScope& operator=(const TaskScope&) = delete;
  ~TaskScope();

 private:
  Task outer_;
};

// Another `part` of the current task is done.
void report_progress(double part);

// Throws a Cancellation.
void stop_if_cancelled();

}  // namespace glint
