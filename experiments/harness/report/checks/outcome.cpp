// The outcome of checks, in each form that `check` writes.
#include <nlohmann/json.hpp>

#include "experiments/harness/report/checks/checks.h"
#include "experiments/harness/report/rows.h"
#include "experiments/harness/report/table.h"

namespace glint {
namespace {

const char* outcome_name(const Check& check) {
  return std::array{"passed", "failed", "error"}[static_cast<size_t>(check.outcome)];
}

ptrdiff_t count(const Suite& suite, Check::Outcome outcome) {
  return std::ranges::count(suite.checks, outcome, &Check::outcome);
}

}  // namespace

bool Suite::passed() const { return count(*this, Check::Outcome::kPassed) == std::ssize(checks); }

std::string to_summary(std::span<const Suite> suites, bool markdown) {
  std::string text;
  const auto line = [&](const std::string& words) {
    text += markdown ? fmt::format("- {}\n", escape_markdown(words)) : printable(words) + '\n';
  };
  for (const Suite& suite : suites) {
    for (const Check& check : suite.checks) {
      if (check.outcome == Check::Outcome::kFailed)
        line(fmt::format("FAILED {}: {}: {}", check.place, check.cell, check.message));
    }
    if (count(suite, Check::Outcome::kError) > 0 || suite.checks.empty()) continue;
    line(fmt::format("{}: {} of {} checks passed", suite.name, count(suite, Check::Outcome::kPassed),
                     suite.checks.size()));
  }
  return text;
}

std::string to_csv(std::span<const Suite> suites) {
  std::string text = "experiment,outcome,place,cell,message\n";
  for (const Suite& suite : suites) {
    for (const Check& check : suite.checks) {
      text += fmt::format("{},{},{},{},{}\n", csv_field(suite.name), outcome_name(check), csv_field(check.place),
                          csv_field(check.cell), csv_field(check.message));
    }
  }
  return text;
}

std::string to_json(std::span<const Suite> suites) {
  Json rows = Json::array();
  for (const Suite& suite : suites) {
    for (const Check& check : suite.checks) {
      rows.push_back({{"experiment", suite.name},
                      {"outcome", outcome_name(check)},
                      {"place", check.place},
                      {"cell", check.cell},
                      {"message", check.message}});
    }
  }
  return Json{{"format", kResultsFormat}, {"checks", rows}}.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string to_junit(std::span<const Suite> suites) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  std::map<std::pair<std::string, std::string>, int> seen;
  for (const Suite& suite : suites) {
    xml +=
        fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n", escape_html(suite.name),
                    suite.checks.size(), count(suite, Check::Outcome::kFailed), count(suite, Check::Outcome::kError));
    for (const Check& check : suite.checks) {
      // A CI server follows a test by its name, and hides all but one of the same name. A line's number would not last.
      std::string name =
          escape_html(check.against.empty() ? check.cell : fmt::format("{}: {}", check.cell, check.against));
      if (const int number = ++seen[{escape_html(suite.name), name}]; number > 1) name += fmt::format(" ({})", number);
      xml += fmt::format(R"(    <testcase classname="{}" name="{}")", escape_html(suite.name), name);
      xml += check.outcome == Check::Outcome::kPassed
                 ? "/>\n"
                 : fmt::format("><{} message=\"{}\"/></testcase>\n",
                               check.outcome == Check::Outcome::kFailed ? "failure" : "error",
                               escape_html(check.place.empty() ? check.message : check.place + ": " + check.message));
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace glint
