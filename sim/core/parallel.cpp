#include "sim/core/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "sim/core/call.h"

namespace glint {

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  const Task part = {current_task().call, current_task().share / static_cast<double>(std::max<size_t>(1, count))};
  const auto run = [&](size_t index) {
    const TaskScope scope(part);
    stop_if_cancelled();
    work(index);
  };
  if (count == 1) return run(0);
  // Without a context of its own, a failure elsewhere would cancel this loop silently and leave its output unwritten.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  // Isolation keeps a thread that waits here from taking up other work, and so from holding memory for both.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, run, tbb::simple_partitioner(), context); });
}

void parallel_rows(int begin, int end, int band_rows, const std::function<void(int, int)>& work) {
  parallel_for(std::max(0, (end - begin + band_rows - 1) / band_rows), [&](size_t band) {
    const int first = begin + static_cast<int>(band) * band_rows;
    work(first, std::min(end, first + band_rows));
  });
}

void parallel_jobs(size_t count, const std::function<void(size_t)>& work) {
  const Task part = {current_task().call, current_task().share / static_cast<double>(std::max<size_t>(1, count))};
  std::atomic<size_t> next = 0;
  parallel_for(std::min<size_t>(count, thread_count()), [&](size_t /*worker*/) {
    const TaskScope scope(part);
    try {
      for (size_t index = next++; index < count; index = next++) {
        stop_if_cancelled();
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  });
}

void with_threads(int threads, const std::function<void()>& work) {
  if (threads >= thread_count()) return work();
  tbb::task_arena(threads).execute([&, task = current_task()] {
    const TaskScope scope(task);
    work();
  });
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace glint
