#include "experiments/harness/report/table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace glint {
namespace {

using Row = std::vector<std::string>;

size_t characters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

// Every cell escaped, then padded to its column.
std::vector<Row> aligned(const Table& table, std::string (*escape)(std::string_view)) {
  std::vector<Row> rows = table.rows;
  std::vector<size_t> widths(rows[0].size(), 3);
  for (Row& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], characters(row[column] = escape(row[column])));
  }
  for (Row& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      row[column].insert(column < table.label_columns ? row[column].size() : 0,
                         widths[column] - characters(row[column]), ' ');
    }
  }
  return rows;
}

}  // namespace

std::string to_text(const Report& report) {
  std::string text = printable(report.title) + '\n';
  for (const std::string& line : report.opening) text += printable(line) + '\n';
  for (const Table& table : report.tables) {
    text += fmt::format("\n{}\n", printable(table.title));
    for (const Row& row : aligned(table, printable)) {
      text += fmt::format("  {}", fmt::join(row, "  "));
      text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
    }
  }
  if (!report.notes.empty()) text += '\n';
  for (const std::string& note : report.notes) text += printable(note) + '\n';
  return text;
}

std::string to_markdown(const Report& report) {
  std::string text = fmt::format("# {}\n", escape_markdown(report.title));
  for (const std::string& line : report.opening) text += fmt::format("\n{}\n", escape_markdown(line));
  for (const Table& table : report.tables) {
    text += fmt::format("\n## {}\n\n", escape_markdown(table.title));
    std::vector<Row> rows = aligned(table, escape_markdown);
    Row rule;
    for (const std::string& heading : rows[0]) {
      rule.push_back(std::string(characters(heading) - 1, '-') + (rule.size() < table.label_columns ? '-' : ':'));
    }
    rows.insert(rows.begin() + 1, rule);
    for (const Row& row : rows) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  }
  if (!report.notes.empty()) text += '\n';
  for (const std::string& note : report.notes) text += fmt::format("- {}\n", escape_markdown(note));
  return text;
}

std::string to_html(const Table& table) {
  std::string html = fmt::format("<div class=\"wide\"><table><caption>{}</caption>\n", escape_html(table.title));
  for (const Row& row : table.rows) {
    html += "<tr>";
    for (size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", &row == table.rows.data() ? "th" : "td",
                          column < table.label_columns ? "" : " class=\"figure\"", escape_html(row[column]));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string to_html(const Report& report) {
  std::string html;
  for (const std::string& line : report.opening) html += fmt::format("<p>{}</p>\n", escape_html(line));
  for (const Table& table : report.tables) html += to_html(table);
  for (const std::string& note : report.notes) html += fmt::format("<p><small>{}</small></p>\n", escape_html(note));
  return html;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  const std::string plain = printable(text);
  const auto in_word = [&](size_t at) {
    return at < plain.size() && std::isalnum(static_cast<unsigned char>(plain[at])) != 0;
  };
  for (size_t at = 0; at < plain.size(); ++at) {
    const char letter = plain[at];
    const bool marks =
        std::string_view("\\`*[]|~#$").contains(letter) || (letter == '_' && !(in_word(at - 1) && in_word(at + 1)));
    if (marks) escaped += '\\';
    escaped += letter == '<' || letter == '>' || letter == '&' ? escape_html({&letter, 1}) : std::string(1, letter);
  }
  return escaped;
}

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    const size_t special = std::string_view("&<>\"").find(letter);
    escaped += special == std::string::npos ? std::string_view(&letter, 1)
                                            : std::array{"&amp;", "&lt;", "&gt;", "&quot;"}[special];
  }
  return escaped;
}

std::string printable(std::string_view text) {
  std::string plain(text);
  if (std::ranges::any_of(plain, [](char byte) { return (byte & 0x80) != 0; })) {
    using Json = nlohmann::json;
    plain = Json::parse(Json(plain).dump(-1, ' ', false, Json::error_handler_t::replace));
    for (const char* banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {  // U+FFFE and U+FFFF, which XML forbids
      for (size_t at = plain.find(banned); at != std::string::npos; at = plain.find(banned, at)) plain[at + 2] = '\xbd';
    }
  }
  std::ranges::replace_if(
      plain, [](char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f'; }, ' ');
  return plain;
}

std::string figure_text(double value, bool is_count) {
  return fmt::format("{:.{}f}", value, is_count && value == std::floor(value) ? 0 : std::abs(value) < 10 ? 4 : 2);
}

}  // namespace glint
