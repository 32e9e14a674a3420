#include "experiments/harness/commands/card/verdict.h"

#include <fmt/format.h>

#include "experiments/harness/commands/card/faults.h"

namespace glint {
namespace {

enum class Kind : std::uint8_t { kTooDim, kTooBright, kGrain, kBlotches };

// One figure of the card.
struct Fault {
  const CardEntry* entry;
  CardMetric metric;

  double value() const { return entry->own[metric]; }
  double severity() const { return glint::severity(*entry, metric); }
  Kind kind() const {
    if (metric == kPeakKeptPct) return value() <= 100 ? Kind::kTooDim : Kind::kTooBright;
    return metric == kGrainErrorPct ? Kind::kGrain : Kind::kBlotches;
  }

  std::string place() const {
    const Condition& condition = entry->condition;
    return fmt::format("under `{}`{} at {} mm per pixel", condition.name,
                       condition.description.empty() ? "" : fmt::format(" ({})", condition.description),
                       entry->mm_per_pixel);
  }

  std::string symptom() const {
    if (metric == kGrainErrorPct) return fmt::format("its fine detail is off by {:.0f} %", value());
    if (metric == kFlipError)
      return fmt::format("a viewer sees more difference from the source than with `box` (FLIP {:.3f} against {:.3f})",
                         value(), entry->box[metric]);
    return fmt::format("its brightest sparkles are {:.0f} % as strong as the source's", value());
  }
};

std::string_view headline(Kind kind) {
  constexpr std::array kHeadlines = {"loses its sparkle", "sparkles too much", "has the wrong grain",
                                     "shows spots or colours that were not painted"};
  return kHeadlines[static_cast<size_t>(kind)];
}

std::string_view advice(Kind kind, const Card& card, bool is_fitted) {
  if (kind == Kind::kTooDim || kind == Kind::kGrain)
    return is_fitted ? "Paint larger flakes if it must sparkle there" : "Paint larger flakes, or bake fitted mips";
  return card.is_of_box() ? "Bake fitted mips, or paint the surface rougher"
                          : "If players will often see it so, ship an importer's mips (`box`)";
}

// The worst comes first.
std::vector<Fault> rank_figures(const Card& card) {
  std::vector<Fault> all;
  for (const CardEntry& entry : card.entries) {
    for (const CardMetric metric : {kPeakKeptPct, kGrainErrorPct, kFlipError}) {
      if (has_enough_pixels(entry, metric)) all.push_back({&entry, metric});
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Fault::severity);
  return all;
}

std::string describe_extent(const Card& card, std::span<const Fault> ranked) {
  std::set<std::string_view> judged;
  std::set<std::string_view> failing;
  for (const Fault& figure : ranked) {
    judged.insert(figure.entry->condition.name);
    if (figure.severity() > 1) failing.insert(figure.entry->condition.name);
  }
  std::string text = fmt::format("It fails in {} of {} conditions.", failing.size(), judged.size());
  const size_t figure_count = card.entries.size() * kCardMetricCount;
  if (ranked.size() < figure_count)
    text += fmt::format(" The region is too small to judge {} of the {} figures.", figure_count - ranked.size(),
                        figure_count);
  return text;
}

}  // namespace

bool is_fitted(const Card& card, const MaterialSpec& spec) {
  return card.chain == "fitted" || (card.chain == kStoredChain && std::ranges::count(spec.notes, kFittedNote) > 0);
}

Verdict judge_card(const Card& card, bool is_fitted) {
  const std::vector<Fault> ranked = rank_figures(card);
  if (ranked.empty())
    return {{fmt::format("The region `{}` has too few pixels for a verdict; check its scale, or make it larger.",
                         card.region)}};
  const Fault& worst = ranked[0];
  const bool is_whole = ranked.size() == card.entries.size() * kCardMetricCount;
  Verdict verdict = {{}, worst.entry, worst.severity() > 1};
  verdict.lines = {verdict.fails
                       ? fmt::format("The chain `{}` {}, worst {}: {}. {}.", card.chain, headline(worst.kind()),
                                     worst.place(), worst.symptom(), advice(worst.kind(), card, is_fitted))
                       : fmt::format("The chain `{}` looks like the source{}. At its worst, {}, {}.", card.chain,
                                     is_whole ? "" : " as far as it can be judged", worst.place(), worst.symptom())};
  // Lost sparkle is lost grain too, which needs no sentence of its own.
  std::set<Kind> told = {worst.kind(), Kind::kGrain};
  for (const Fault& fault : ranked) {
    if (fault.severity() > 1 && told.insert(fault.kind()).second)
      verdict.lines.push_back(
          fmt::format("It also {}, worst {}: {}.", headline(fault.kind()), fault.place(), fault.symptom()));
  }
  verdict.lines.push_back(describe_extent(card, ranked));
  return verdict;
}

}  // namespace glint
