#pragma once

#include "experiments/harness/commands/card/card.h"
#include "experiments/harness/report/table.h"

namespace glint {

// The standard card fits 80 columns.
Table card_table(const Card& card);
// What its headings and marks mean.
std::vector<std::string> card_legend(const Card& card);

}  // namespace glint
