// What the public results and checks hold.
#pragma once

#include "experiments/harness/report/checks/checks.h"
#include "experiments/harness/report/table.h"
#include "experiments/harness/study/runner.h"
#include "glintsim/results.h"

struct glintsim::Results::Contents {
  glint::Run run;
  glint::Published published{};
  std::vector<glint::Table> tables{};  // in place of those that the figures would get
};

struct glintsim::Checks::Contents {
  std::vector<glint::Suite> suites;
  std::vector<std::string> notes;
};

namespace glint {

inline glintsim::Results to_public(Run run, Published published = {}, std::vector<Table> tables = {}) {
  using Contents = glintsim::Results::Contents;
  return glintsim::Results(
      std::make_shared<const Contents>(Contents{std::move(run), std::move(published), std::move(tables)}));
}

}  // namespace glint
