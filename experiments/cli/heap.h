// A table takes tens of milliseconds, and first touching its memory in small pages would be a third of that. So the
// command keeps its heaps in huge pages, and does not give them back between cells. Untouched pages cost nothing.
#pragma once

namespace glintsim {

// Once, before any thread starts.
void keep_large_heaps();

// On each thread, which has a heap of its own.
void ask_for_huge_pages();

}  // namespace glintsim
