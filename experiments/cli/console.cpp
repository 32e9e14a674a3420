#include "experiments/cli/console.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <set>
#include <system_error>

namespace glintsim {
namespace {

bool bar_is_shown = false;

void to_terminal(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

}  // namespace

void clear_progress_bar() {
  if (std::exchange(bar_is_shown, false)) to_terminal("\r\x1b[K");
}

void print(std::string_view text) {
  clear_progress_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void tell(const std::string& message) {
  clear_progress_bar();
  to_terminal(printable(message) + '\n');
}

void print_results(const Results& results, Format format) {
  print(results.text(format));
  if (format != Format::kCsv) return;
  // CSV has no place for these.
  for (const std::string& line : results.verdict()) tell(line);
  std::set<std::tuple<std::string, std::string, std::optional<std::string>>> seen;
  for (const Threshold& one : results.thresholds()) {
    if (seen.emplace(one.material, one.profile, one.condition).second)
      tell(fmt::format("{} under {}{}: threshold {:.4g}{}.", one.material, one.profile,
                       one.condition ? " and " + *one.condition : "", one.luminance,
                       one.swept.empty() ? "" : " at first"));
  }
  for (const std::string& note : results.notes()) tell(note);
}

std::function<void(double)> progress_bar() {
  if (!errors_go_to_a_terminal()) return nullptr;
  using Clock = std::chrono::steady_clock;
  return [start = Clock::now(), next_seconds = 0.3](double done) mutable {
    constexpr int kWidth = 30;
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    if (seconds < next_seconds || done <= 0) return;
    next_seconds = seconds + 0.1;
    const auto left = std::lround(std::max(0.0, seconds * (1 - done) / done));
    to_terminal(fmt::format("\r[{:<{}}] {:3.0f} %, {}:{:02} left\x1b[K",
                            std::string(static_cast<size_t>(done * kWidth), '#'), kWidth, 100 * done, left / 60,
                            left % 60));
    bar_is_shown = true;
  };
}

}  // namespace glintsim
