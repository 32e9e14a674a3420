#include "experiments/cli/console.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <system_error>

#include "bake/chains/chain.h"
#include "experiments/harness/reporting/rows.h"
#include "experiments/harness/reporting/tabulate.h"
#include "sim/support/names.h"

namespace glintsim {
namespace {

bool bar_is_shown = false;

void to_terminal(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

void clear_bar() {
  if (std::exchange(bar_is_shown, false)) to_terminal("\r\x1b[K");
}

}  // namespace

void print(std::string_view text) {
  clear_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void tell(std::string_view message) {
  clear_bar();
  to_terminal(printable(message) + '\n');
}

OutputFormat output_format(std::string_view name) {
  using Format = Named<OutputFormat>;
  static constexpr std::array kFormats = {
      Format{"table", OutputFormat::kTable}, Format{"markdown", OutputFormat::kMarkdown},
      Format{"md", OutputFormat::kMarkdown}, Format{"csv", OutputFormat::kCsv}, Format{"json", OutputFormat::kJson}};
  return find_named(kFormats, name, "--format").value;
}

void print_results(const Results& results, const Published& published, OutputFormat format) {
  if (format == OutputFormat::kJson) return print(to_json(results));
  if (format != OutputFormat::kCsv)
    return print((format == OutputFormat::kTable ? to_text : to_markdown)(tabulate(results, published)));
  print(to_csv(results));
  // CSV has no place for these.
  std::set<std::pair<Label, Label>> seen;
  for (const Figure& figure : results.figures) {
    if (figure.threshold > 0 && seen.emplace(figure.key.material, figure.key.profile).second) {
      tell(fmt::format("{} under {}: threshold {:.4g}{}.", *figure.key.material, *figure.key.profile, figure.threshold,
                       results.sweep.empty() ? "" : " at first"));
    }
  }
  for (const std::string& note : results.notes) tell(note);
}

std::function<void(double)> progress_bar() {
  if (isatty(STDERR_FILENO) == 0) return nullptr;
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

std::vector<std::string_view> chain_names() {
  std::vector<std::string_view> names;
  for (const Chain& chain : chains()) names.push_back(chain.name);
  return names;
}

}  // namespace glintsim
