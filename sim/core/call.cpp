#include "sim/core/call.h"

#include <algorithm>

#include "sim/core/error.h"

namespace glint {
namespace {

thread_local Task own_task;

}  // namespace

Task current_task() { return own_task; }

TaskScope::TaskScope(Task task) : outer_(std::exchange(own_task, task)) {}

TaskScope::~TaskScope() { own_task = outer_; }

void report_progress(double part) {
  Call* call = own_task.call;
  if (call == nullptr || !call->progress || own_task.share == 0) return;
  const std::scoped_lock lock(call->reporting);
  call->done = std::min(1.0, call->done + part * own_task.share);  // work that is tried again counts again
  call->progress(call->done);
}

void stop_if_cancelled() {
  if (own_task.call != nullptr && own_task.call->cancel != nullptr && *own_task.call->cancel) throw Cancellation();
}

}  // namespace glint
