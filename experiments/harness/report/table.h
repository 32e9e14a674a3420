// Tables for people to read, and the forms that they are written in. Cells are plain text until then.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace glint {

struct Table {
  std::string title;
  size_t label_columns = 0;                      // the rest hold figures, and align right
  std::vector<std::vector<std::string>> rows{};  // the heading first
};

struct Report {
  std::string title;
  std::vector<Table> tables;
  std::vector<std::string> notes;
  std::vector<std::string> opening{};  // before the tables
};

std::string to_text(const Report& report);
std::string to_markdown(const Report& report);
std::string to_html(const Table& table);
// As a part of a page.
std::string to_html(const Report& report);

std::string escape_markdown(std::string_view text);
// Also right for XML.
std::string escape_html(std::string_view text);
// With control characters as spaces, so that a name cannot steer a terminal, and with what is not UTF-8 text replaced.
std::string printable(std::string_view text);

// Four decimals under 10, two above, none for a count.
std::string figure_text(double value, bool is_count = false);

}  // namespace glint
