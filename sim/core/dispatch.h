// Running a kernel, which HWY_EXPORT has named, on the best instruction set that the processor has.
#pragma once

// As an entry of a table of functions.
#define GLINTSIM_KERNEL(name) []<class... Args>(Args... args) -> void { HWY_DYNAMIC_DISPATCH(name)(args...); }

// As a plain function of the same name.
// NOLINTBEGIN(bugprone-macro-parentheses): the lists come with their own
#define GLINTSIM_DISPATCH(name, parameters, arguments) \
  HWY_EXPORT(name);                                    \
  void name parameters { HWY_DYNAMIC_DISPATCH(name) arguments; }
// NOLINTEND(bugprone-macro-parentheses)
