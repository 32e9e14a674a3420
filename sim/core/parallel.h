// The only door to oneTBB. Callers split work the same way for any thread count, so that it changes no digit.
#pragma once

#include <cstddef>
#include <functional>

namespace glint {

// Each piece is an equal part of the current task, and is where a cancellation takes effect.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

// Calls `work(first, last)` on bands of `band_rows` that cover rows [begin, end).
void parallel_rows(int begin, int end, int band_rows, const std::function<void(int, int)>& work);

// For long pieces that each hold much memory: they start in order, and no more at once than there are threads.
void parallel_jobs(size_t count, const std::function<void(size_t)>& work);

// Runs `work` with at most so many threads.
void with_threads(int threads, const std::function<void()>& work);

int thread_count();

}  // namespace glint
