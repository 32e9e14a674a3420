// All that is particular to POSIX or Linux. A port to another system rewrites platform.cpp alone.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

namespace glint {

// What the machine has, or less where a control group limits this process.
struct Allowance {
  double memory_bytes = 0;
  int cores = 1;
};

// `root` holds /proc and /sys.
Allowance find_allowance(const std::filesystem::path& root = "/");

bool errors_go_to_a_terminal();
void ignore_write_signals();

// Only * and ? are special.
bool matches_wildcards(std::string_view pattern, const std::string& name);

int process_id();
bool process_is_running(int id);

// A symbol of a module that lies beside this library. The module stays loaded.
const void* load_from_module(std::string_view file, const char* symbol);

}  // namespace glint
