// The report as one HTML page that needs no other file.
#pragma once

#include "experiments/harness/checking/checks.h"
#include "experiments/harness/pictures/picture.h"
#include "experiments/harness/reporting/table.h"

namespace glintsim {

std::string to_page(const Report& report, std::span<const std::string> curves, const Swatches& swatches,
                    std::span<const Check> checks);

}  // namespace glintsim
