// The report as one HTML page that needs no other file.
#pragma once

#include "experiments/harness/picture/swatches.h"
#include "experiments/harness/report/checks/checks.h"
#include "experiments/harness/report/table.h"

namespace glint {

std::string to_page(const Report& report, std::span<const std::string> curves, const Swatches& swatches,
                    std::span<const Check> checks);

}  // namespace glint
