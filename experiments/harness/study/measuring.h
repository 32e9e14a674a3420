// Gives a job's cells their values.
#pragma once

#include "experiments/harness/study/renderers.h"

namespace glint {

// Of the cells that have no values.
TexelNeeds needs_of_pending(const Job& job);

// How the maps for those are best held, in a run of so many jobs.
Holding holding_for(const Job& job, const TexelNeeds& needs, size_t job_count);

// Measures those cells, and calls `done` on each, from any thread. It calls `on_baked` with the first condition's maps.
void measure_pending(Job& job, ChainMaps& bakery, const std::function<void(const Cell&)>& done,
                     const std::function<void()>& on_baked = nullptr);

}  // namespace glint
