// One row a figure, at full precision, for programs to read.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "experiments/harness/model/expectation.h"
#include "experiments/harness/model/results.h"
#include "sim/core/files.h"

namespace glint {

constexpr int kResultsFormat = 1;

using Json = nlohmann::ordered_json;

std::string to_csv(const Results& results);
// A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
std::string csv_field(const std::string& text);

// `extra` holds further top-level members, or is null.
std::string to_json(const Results& results, const Json* extra = nullptr);

// A row's columns, but for its value.
Json row_identity(const Results& results, const Figure& figure);

// Of a file that `to_json` wrote. Anything else is an InputError.
Json load_results_json(const Path& path);

}  // namespace glint
