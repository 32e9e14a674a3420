#include "experiments/harness/commands/card/card_table.h"

#include <fmt/format.h>

#include "experiments/harness/commands/card/faults.h"
#include "experiments/harness/report/summary.h"

namespace glint {
namespace {

constexpr std::array<const char*, kCardMetricCount> kHeadings = {"peak", "grain", "FLIP"};
constexpr size_t kMostChainLetters = 8;

// The mark comes first, so that the digits stay in line.
std::string entry_text(const CardEntry& entry, CardMetric metric, bool of_box) {
  const double value = (of_box ? entry.box : entry.own)[metric] * (metric == kFlipError ? 1000 : 1);
  return fmt::format("{}{:.0f}",
                     of_box                              ? ""
                     : !has_enough_pixels(entry, metric) ? "~"
                     : fails(entry, metric)              ? "*"
                                                         : "",
                     value);
}

}  // namespace

Table card_table(const Card& card) {
  std::set<double> framings;
  for (const CardEntry& entry : card.entries) framings.insert(entry.mm_per_pixel);
  Table table = {fmt::format("The card of the region {}", card.region), 2, {{"condition", "chain"}, {"", "mm/pixel"}}};
  for (const char* heading : kHeadings) {
    for (const double framing : framings) {
      table.rows[0].emplace_back(framing == *framings.begin() ? heading : "");
      table.rows[1].push_back(fmt::format("{}", framing));
    }
  }
  const auto add_row = [&](std::span<const CardEntry> entries, bool of_box) {
    std::vector<std::string> row = {of_box ? "" : entries[0].condition.name, of_box ? "box"
                                                                             : card.chain.size() <= kMostChainLetters
                                                                                 ? card.chain
                                                                                 : "this"};
    for (const CardMetric metric : {kPeakKeptPct, kGrainErrorPct, kFlipError}) {
      for (const double framing : framings) {
        const auto entry = std::ranges::find(entries, framing, &CardEntry::mm_per_pixel);
        row.push_back(entry != entries.end() ? entry_text(*entry, metric, of_box) : "");
      }
    }
    table.rows.push_back(std::move(row));
  };
  for (const auto& entries : group_by(card.entries, [](const CardEntry& entry) { return entry.condition.name; })) {
    add_row(entries, false);
    if (!card.is_of_box()) add_row(entries, true);
  }
  return table;
}

std::vector<std::string> card_legend(const Card& card) {
  std::vector<std::string> lines = {
      fmt::format("peak: the strength of the brightest sparkles, in % of the truth's; {} to {}.", kLeastPeakKeptPct,
                  kMostPeakKeptPct),
      fmt::format("grain: how far the fine detail is off, in %; at most {}.", kMostGrainErrorPct),
      fmt::format("FLIP: the difference that a viewer sees, in 1000ths; at most {:.0f} over box's.",
                  1000 * kMostFlipOverBox),
      "* is past that limit."};
  if (!std::ranges::all_of(card.entries, [](const CardEntry& entry) { return has_enough_pixels(entry, kPeakKeptPct); }))
    lines.back() += " ~ rests on too few pixels, and is not judged.";
  return lines;
}

}  // namespace glint
