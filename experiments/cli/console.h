// Results go to standard output; progress and messages to standard error.
#pragma once

#include <string_view>

#include "glintsim/glintsim.h"

namespace glintsim {

// Throws if it cannot all be written.
void print(std::string_view text);
void tell(const std::string& message);

void print_results(const Results& results, Format format);

// Draws a bar with the time left, on a terminal only; otherwise it is empty.
std::function<void(double)> progress_bar();
void clear_progress_bar();

}  // namespace glintsim
