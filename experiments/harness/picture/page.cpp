#include "experiments/harness/picture/page.h"

#include <yaml-cpp/binary.h>

#include "sim/formats/png.h"

namespace glint {
namespace {

constexpr std::string_view kStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 78em; margin: 2em auto; padding: 0 1em }
.wide { overflow-x: auto; margin: 1.5em 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; padding-bottom: .4em; min-width: 50em }
th, td { padding: .2em .7em; border-bottom: 1px solid #ddd; text-align: left; white-space: nowrap }
.figure { text-align: right }
img { width: 192px; image-rendering: pixelated; display: block }
svg { max-width: 100%; height: auto; margin: .5em 0 }
.failed { color: #b00020; font-weight: 600 }
)";

std::string swatch_table(const Swatches& swatches) {
  std::string html = fmt::format("<h2>Swatches</h2>\n<p>{}</p>\n<div class=\"wide\"><table>\n<tr><th></th>",
                                 escape_html(swatches.caption));
  for (const std::string& chain : swatches.chains) html += fmt::format("<th>{}</th>", escape_html(chain));
  for (const auto& [scale, pictures] : swatches.rows) {
    html += fmt::format("</tr>\n<tr><th>{}</th>", escape_html(scale));
    for (size_t chain = 0; chain < pictures.size(); ++chain) {
      const Bytes png = pictures[chain].bytes.empty() ? Bytes() : encode_png(pictures[chain]);
      html += png.empty()
                  ? "<td></td>"
                  : fmt::format(R"(<td><img alt="{} at {}" src="data:image/png;base64,{}"></td>)",
                                escape_html(swatches.chains[chain]), escape_html(scale),
                                YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(png.data()), png.size()));
    }
  }
  return html + "</tr>\n</table></div>\n";
}

std::string check_list(std::span<const Check> checks) {
  std::string failed;
  std::string passed;
  for (const Check& check : checks) {
    const bool good = check.outcome == Check::Outcome::kPassed;
    (good ? passed : failed) += fmt::format("<li{}>{}: {}</li>\n", good ? "" : " class=\"failed\"",
                                            escape_html(check.cell), escape_html(check.message));
  }
  return fmt::format("<h2>Checks</h2>\n<ul>{}</ul>\n<details><summary>{} of {} passed</summary><ul>{}</ul></details>\n",
                     failed, std::ranges::count(checks, Check::Outcome::kPassed, &Check::outcome), checks.size(),
                     passed);
}

}  // namespace

std::string to_page(const Report& report, std::span<const std::string> curves, const Swatches& swatches,
                    std::span<const Check> checks) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n<ul>\n",
      escape_html(report.title), kStyle);
  for (const std::string& note : report.notes) html += fmt::format("<li>{}</li>\n", escape_html(note));
  html += "</ul>\n";
  if (!checks.empty()) html += check_list(checks);
  if (!curves.empty()) html += "<h2>Curves</h2>\n";
  for (const std::string& curve : curves) html += curve;
  html += swatch_table(swatches) + "<h2>Figures</h2>\n";
  for (const Table& table : report.tables) html += to_html(table);
  return html + "</html>\n";
}

}  // namespace glint
