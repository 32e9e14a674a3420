// The only door to oneTBB. Callers split work the same way for any thread count, so that it changes no digit.
#pragma once

#include <cstddef>
#include <functional>

namespace glintsim {

void parallel_for(size_t count, const std::function<void(size_t)>& work);

// Calls `work(first, last)` on bands of `band_rows` that cover rows [begin, end).
void parallel_rows(int begin, int end, int band_rows, const std::function<void(int, int)>& work);

// Calls `next` on one thread at a time until it returns no job, and runs at most `most_at_once` of its jobs at once.
void parallel_jobs(size_t most_at_once, const std::function<std::function<void()>()>& next);

// Runs `work` with at most `threads` threads; 0 means all that the machine has. Each calls `on_joining` when it takes
// up work.
void with_threads(int threads, void (*on_joining)(), const std::function<void()>& work);

size_t thread_count();

}  // namespace glintsim
