#include "experiments/harness/commands/card/verdict.h"

#include <fmt/ranges.h>

#include <cmath>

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
                                     "has the wrong pattern or colour"};
  return kHeadlines[static_cast<size_t>(kind)];
}

std::string_view advice(Kind kind, const Card& card, bool is_fitted) {
  if (kind == Kind::kTooDim || kind == Kind::kGrain)
    return is_fitted ? "Paint larger flakes if it must sparkle there" : "Paint larger flakes, or bake fitted mips";
  if (is_fitted) return "Ship an importer's mips (`box`) only if players will mostly see it so";
  return card.is_of_box() ? "Bake fitted mips, or paint the surface rougher"
                          : "Bake fitted mips, or ship an importer's (`box`)";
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
  if (card.is_of_box() || failing.empty()) return text;
  const auto beats_box = [&](CardMetric metric) {
    const auto is_of_it = [&](const Fault& figure) { return figure.metric == metric; };
    const auto is_better = [&](const Fault& figure) {
      const double ideal = metric == kPeakKeptPct ? 100 : 0;
      return is_of_it(figure) && std::abs(figure.value() - ideal) < std::abs(figure.entry->box[metric] - ideal);
    };
    return fmt::format("{} of {}", std::ranges::count_if(ranked, is_better), std::ranges::count_if(ranked, is_of_it));
  };
  return fmt::format("{} It beats `box` in {} peaks, and in {} figures of FLIP.", text, beats_box(kPeakKeptPct),
                     beats_box(kFlipError));
}

// Those at which a figure is past its limit, but rests on too few pixels.
std::set<double> doubtful_framings(const Card& card) {
  std::set<double> framings;
  for (const CardEntry& entry : card.entries) {
    for (const CardMetric metric : {kPeakKeptPct, kGrainErrorPct, kFlipError}) {
      if (!has_enough_pixels(entry, metric) && severity(entry, metric) > 1) framings.insert(entry.mm_per_pixel);
    }
  }
  return framings;
}

}  // namespace

bool is_fitted(const Card& card, const MaterialSpec& spec) {
  return card.chain == "fitted" || (card.chain == kStoredChain && std::ranges::contains(spec.notes, kFittedNote));
}

size_t worst_card(std::span<const Card> cards) {
  const auto worst_severity = [](const Card& card) {
    const std::vector<Fault> ranked = rank_figures(card);
    return ranked.empty() ? -1 : ranked[0].severity();
  };
  return std::ranges::max_element(cards, {}, worst_severity) - cards.begin();
}

Verdict judge_cards(std::span<const Card> cards, const MaterialSpec& spec) {
  const Card& card = cards[worst_card(cards)];
  const std::vector<Fault> ranked = rank_figures(card);
  if (ranked.empty())
    return {{fmt::format("The region `{}` has too few pixels for a verdict; check its scale, or make it larger.",
                         card.region)}};
  const Fault& worst = ranked[0];
  const std::set<double> doubtful = doubtful_framings(card);
  Verdict verdict = {{}, worst.entry, worst.severity() > 1};
  verdict.lines = {verdict.fails
                       ? fmt::format("The chain `{}` {}, worst {}: {}. {}.", card.chain, headline(worst.kind()),
                                     worst.place(), worst.symptom(), advice(worst.kind(), card, is_fitted(card, spec)))
                       : fmt::format("The chain `{}` looks like the source{}. At its worst, {}, {}.", card.chain,
                                     doubtful.empty() ? "" : " as far as it can be judged", worst.place(),
                                     worst.symptom())};
  // Lost sparkle is lost grain too, which needs no sentence of its own.
  std::set<Kind> told = {worst.kind(), Kind::kGrain};
  for (const Fault& fault : ranked) {
    if (fault.severity() > 1 && told.insert(fault.kind()).second)
      verdict.lines.push_back(
          fmt::format("It also {}, worst {}: {}.", headline(fault.kind()), fault.place(), fault.symptom()));
  }
  verdict.lines.push_back(describe_extent(card, ranked));
  if (!verdict.fails && !doubtful.empty())
    verdict.lines.push_back(fmt::format("It may fail at {} mm per pixel, where the region has too few pixels to tell.",
                                        fmt::join(doubtful, " and ")));
  if (spec.region_count() > 1)
    verdict.lines.push_back(fmt::format("The worst region is `{}`; {} of the {} regions were judged.", card.region,
                                        cards.size(), spec.region_count()));
  return verdict;
}

}  // namespace glint
