#include "sim/core/platform.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <fstream>
#include <thread>

namespace glint {
namespace {

using std::filesystem::path;

// Version 2's files, then version 1's. "max" and −1 mean no limit, and fail to read as a positive number.
void apply_limits(const path& group, Allowance& allowance) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    double bytes = 0;
    std::ifstream(group / name) >> bytes;
    if (bytes > 0) allowance.memory_bytes = std::min(allowance.memory_bytes, bytes);
  }
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) allowance.cores = std::min(allowance.cores, static_cast<int>(std::ceil(quota / period)));
}

}  // namespace

Allowance find_allowance(const path& root) {
  Allowance allowance = {static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)),
                         std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
  std::ifstream groups(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string own;
  while (std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, own)) {
    // A limit on any group above ours holds too, and a container sees only the topmost.
    path group = root / "sys/fs/cgroup" / controllers;
    apply_limits(group, allowance);
    for (const path& step : path(own).relative_path()) apply_limits(group /= step, allowance);
  }
  return allowance;
}

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void ignore_write_signals() {
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

bool matches_wildcards(std::string_view pattern, const std::string& name) {
  std::string escaped;
  for (const char letter : pattern) escaped += letter == '[' ? "[[]" : std::string(1, letter);
  return fnmatch(escaped.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
}

int process_id() { return getpid(); }

bool process_is_running(int id) { return kill(id, 0) == 0 || errno == EPERM; }

const void* load_from_module(std::string_view file, const char* symbol) {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&load_from_module), &library);
  const path module = std::filesystem::canonical(library.dli_fname).parent_path() / file;
  void* handle = dlopen(module.c_str(), RTLD_LAZY);
  const void* found = handle != nullptr ? dlsym(handle, symbol) : nullptr;
  if (found == nullptr) throw std::runtime_error(fmt::format("cannot load {}: {}", file, dlerror()));
  return found;
}

}  // namespace glint
