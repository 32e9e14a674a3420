// Lays figures out as tables.
#pragma once

#include "experiments/harness/report/summary.h"
#include "experiments/harness/report/table.h"

namespace glint {

Report tabulate(const Results& results, const Published& published = {});

// The series that share a table: one material, region and profile, by level or by framing. Where there is only one
// level or framing, the profiles share it too.
std::vector<std::vector<Series>> split_into_tables(std::span<const Series> all);
std::string table_title(std::span<const Series> table);

}  // namespace glint
