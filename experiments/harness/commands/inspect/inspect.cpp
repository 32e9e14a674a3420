// `inspect`: a material's card, the verdict on it, and what in its texels is to blame.
#include <fmt/ranges.h>

#include "experiments/harness/commands/call.h"
#include "experiments/harness/commands/card/card_table.h"
#include "experiments/harness/commands/card/focus.h"
#include "experiments/harness/commands/card/verdict.h"
#include "experiments/harness/commands/inspect/levels.h"
#include "experiments/harness/commands/inspect/source_fault.h"
#include "experiments/harness/commands/results.h"
#include "experiments/harness/config/request.h"
#include "experiments/harness/study/idle_settings.h"
#include "experiments/harness/study/plan.h"
#include "sim/core/call.h"

namespace glint {
namespace {

std::string quoted(std::string word) {
  if (word.find_first_of(" \"'\\$&;|<>()[]{}*?#`!") == std::string::npos) return word;
  for (size_t at = word.find('\''); at != std::string::npos; at = word.find('\'', at + 4)) word.replace(at, 1, "'\\''");
  return '\'' + word + '\'';
}

bool sets_any(const glintsim::Setting& setting, std::initializer_list<std::string_view> keys) {
  return std::ranges::contains(keys, fold_name(setting.key.substr(0, setting.key.find('.'))));
}

// How a command line would give the request's material and settings.
std::string as_arguments(const glintsim::Request& request, std::initializer_list<std::string_view> left_out) {
  const bool is_named = !request.materials.empty() && request.materials[0].source != glintsim::Material().source;
  std::vector<std::string> words;
  if (is_named) words.push_back(quoted(request.materials[0].source));
  for (const std::string& condition : request.conditions) words.push_back("--conditions " + quoted(condition));
  for (const glintsim::Setting& setting : request.settings) {
    const auto& [key, value, origin] = setting;
    if (sets_any(setting, {"chains"}) || sets_any(setting, left_out)) continue;
    words.push_back(origin.starts_with("--") ? origin + ' ' + quoted(value)
                                             : "--set " + quoted(fmt::format("{}={}", key, value)));
  }
  return words.empty() ? "MATERIAL" : fmt::format("{}", fmt::join(words, " "));
}

// The command that shows one entry of the card.
std::string render_command(const glintsim::Request& request, const Card& card, const CardEntry& entry) {
  const bool names_conditions =
      !request.conditions.empty() || std::ranges::any_of(request.settings, [](const glintsim::Setting& setting) {
        return sets_any(setting, {"conditions"});
      });
  const std::string arguments =
      names_conditions || entry.condition.name == kOwnCondition
          ? as_arguments(request, {})
          : fmt::format("{} --conditions {}", as_arguments(request, {"view", "lights", "motion"}),
                        entry.condition.name);
  return fmt::format("glintsim render {} --chains {} --framing {} --zoom 4 --out worst.png", arguments,
                     quoted("truth," + card.chain), entry.mm_per_pixel);
}

// `harm` is the worst that was found in the mips.
std::vector<std::string> conclude(const glintsim::Request& request, const MaterialSpec& spec,
                                  std::span<const Card> cards, const std::optional<SourceFault>& source_fault,
                                  const std::string& harm) {
  const Card& card = cards[worst_card(cards)];
  const bool was_fitted = is_fitted(card, spec);
  auto [lines, worst, fails] = judge_cards(cards, spec);
  const bool source_is_dull = source_fault && !source_fault->is_of_the_count;
  if (source_fault && !source_is_dull)
    lines.push_back(fmt::format("The card needs no threshold, but `sparkle_pct` counts next to nothing, because {}.",
                                source_fault->cause));
  if (source_is_dull || (fails && !was_fitted && !harm.empty()))
    lines.push_back(fmt::format("What hurts most: {}.", source_is_dull ? source_fault->cause : harm));
  if (fails && !source_is_dull && !was_fitted) {
    lines.push_back(fmt::format("Next: glintsim bake {} --chain fitted --as dds --out fitted-export",
                                as_arguments(request, {"storage"})));
  } else if (worst != nullptr) {
    lines.push_back("Next: " + render_command(request, card, *worst));
  }
  return lines;
}

glintsim::Results inspect_first_chain(const glintsim::Request& request, const Configuration& asked) {
  const MaterialSpec& spec = *asked.material;
  const ChainSpec chain = chains_of(asked)[0];
  if (chain.kind == ChainSpec::Kind::kTruth)
    throw InputError("the truth has no maps to inspect; name a chain, or none");
  const std::vector<Cell> cells = card_cells(asked, chain);
  const Cell source = source_cell(cells[0]);
  require_memory(spec.least_bytes());
  MapCache cache;
  const LoadedMaterial loaded(asked.material, cache);
  ChainMaps maps(loaded, std::array{cells.front(), cells.back(), source}, TexelNeeds::everything(spec.size));
  const std::vector<Focus> glitter = find_glitter(loaded, maps.source());
  std::vector<Card> cards;
  for (const Focus& focus : glitter) {
    const TaskScope judging(0.9 / static_cast<double>(glitter.size()));
    cards.push_back(measure_card(cells_in(cells, focus), maps));
  }
  const size_t worst = worst_card(cards);
  const Card& card = cards[worst];
  const Focus& focus = glitter[worst];
  const TaskScope diagnosing(0.1);

  Results results{.name = fmt::format("Inspection of {}", spec.name), .notes = card_legend(card)};
  std::ranges::copy(loaded.notes(), std::back_inserter(results.notes));
  if (spec.maps() != nullptr && !spec.has_stored_chain() && asked.chains.empty())
    results.note(fmt::format(
        "{}: its files hold no mips, so this inspects the ones that an importer makes: the chain box.", spec.name));
  std::vector<Table> tables = {card_table(card)};
  std::string harm;
  for (Cell cell = cells[0]; cell.region < spec.region_count(); ++cell.region) {
    LevelReport report = inspect_levels(cell, maps, results);
    tables.push_back(std::move(report.table));
    if (cell.region == focus.region) harm = report.harm;
  }
  results.note(describe_gpu_memory(cells[0]));
  for (const Card& each : cards) std::ranges::copy(each.figures, std::back_inserter(results.figures));
  results.verdict = conclude(request, spec, cards, find_source_fault(source, focus, maps), harm);
  return to_public({std::move(results)}, {}, std::move(tables));
}

glintsim::Results inspect_request(const glintsim::Request& request) {
  const Experiment experiment = read_card_request(request, "inspect");
  const Configuration asked = only_configuration(experiment, request, "inspect");
  if (request.experiment.empty() && asked.chains.size() > 1) throw InputError("an inspection has one chain; give one");
  check_idle_settings(experiment, card_cells(asked, chains_of(asked)[0]));
  std::optional<glintsim::Results> results;
  within_budget("this inspection", [&] { results = inspect_first_chain(request, asked); });
  return std::move(results).value();
}

}  // namespace
}  // namespace glint

namespace glintsim {

Results inspect(const Request& request, const Control& control) {
  return glint::as_call(control, [&] { return glint::inspect_request(request); });
}

}  // namespace glintsim
