// Results go to standard output; progress and messages to standard error.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace glintsim {

struct Published;
struct Results;

// Throws if it cannot all be written.
void print(std::string_view text);
void tell(std::string_view message);

enum class OutputFormat : unsigned char { kTable, kMarkdown, kCsv, kJson };
OutputFormat output_format(std::string_view name);
void print_results(const Results& results, const Published& published, OutputFormat format);

// Draws a bar with the time left, on a terminal only; otherwise it is empty.
std::function<void(double)> progress_bar();

std::vector<std::string_view> chain_names();

}  // namespace glintsim
