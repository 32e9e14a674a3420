#include "sim/support/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>
#include <sched.h>

#include <algorithm>

namespace glintsim {
namespace {

// In a virtual machine, Linux often wakes a worker on the core of the thread that woke it, and takes 10 ms to move it
// to an idle one. A worker that finds itself there steps aside; it is not pinned.
class SpreadWorkers : public tbb::task_scheduler_observer {
 public:
  SpreadWorkers(tbb::task_arena& arena, void (*on_joining)())
      : tbb::task_scheduler_observer(arena), on_joining_(on_joining) {
    observe(true);
  }
  SpreadWorkers(const SpreadWorkers&) = delete;
  SpreadWorkers& operator=(const SpreadWorkers&) = delete;
  ~SpreadWorkers() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    on_joining_();
    cpu_set_t allowed;
    if (!is_worker || sched_getcpu() != first_core_ || sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(first_core_, &others);
    if (sched_setaffinity(0, sizeof(others), &others) == 0) sched_setaffinity(0, sizeof(allowed), &allowed);
  }

 private:
  void (*on_joining_)();
  int first_core_ = sched_getcpu();
};

}  // namespace

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  if (count == 1) return work(0);
  // Without a context of its own, a failure elsewhere would cancel this loop silently and leave its output unwritten.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(size_t{0}, count, work, tbb::simple_partitioner(), context);
}

void parallel_rows(int begin, int end, int band_rows, const std::function<void(int, int)>& work) {
  parallel_for(std::max(0, (end - begin + band_rows - 1) / band_rows), [&](size_t band) {
    const int first = begin + static_cast<int>(band) * band_rows;
    work(first, std::min(end, first + band_rows));
  });
}

void parallel_jobs(size_t most_at_once, const std::function<std::function<void()>()>& next) {
  using Job = std::function<void()>;
  const auto produce = [&](tbb::flow_control& control) {
    Job job = tbb::this_task_arena::isolate(next);
    if (!job) control.stop();
    return job;
  };
  // Isolation keeps a thread that waits inside one job from starting another, and so holding the first one up.
  const auto consume = [](const Job& job) { tbb::this_task_arena::isolate(job); };
  tbb::parallel_pipeline(most_at_once, tbb::make_filter<void, Job>(tbb::filter_mode::serial_in_order, produce) &
                                           tbb::make_filter<Job, void>(tbb::filter_mode::parallel, consume));
}

void with_threads(int threads, void (*on_joining)(), const std::function<void()>& work) {
  const int available = tbb::this_task_arena::max_concurrency();
  tbb::task_arena arena(threads == 0 ? available : std::min(threads, available));
  const SpreadWorkers spread(arena, on_joining);
  arena.execute([&] {
    // Workers start while the inputs are being read.
    parallel_for(2, [](size_t) { sched_yield(); });
    work();
  });
}

size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace glintsim
