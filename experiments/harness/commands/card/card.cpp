#include "experiments/harness/commands/card/card.h"

#include "experiments/harness/study/measuring.h"
#include "experiments/harness/study/plan.h"
#include "experiments/harness/study/renderers.h"
#include "sim/metrics/stills.h"

namespace glint {
namespace {

size_t count_pixels(const Cell& cell, const ChainMaps& maps) {
  const Renderer truth = truth_of(maps.loaded(), cell, maps.source());
  return count_judged_pixels(truth.scene().motion.moves() ? truth.at_last_frame() : truth);
}

}  // namespace

std::vector<Cell> card_cells(Configuration asked, const ChainSpec& chain) {
  asked.chains = {chain, ChainSpec::baked("box")};
  asked.all_levels = false;
  asked.scales.clear();
  asked.metrics = card_metrics();
  return cells_of(asked);
}

Card measure_card(std::span<const Cell> cells, ChainMaps& maps) {
  Card card = {std::string(cells[0].chain_name()), cells[0].region_name()};
  std::vector<Cell> judged;
  for (const Cell& cell : cells) {
    const size_t pixels = cell.chain == cells[0].chain ? count_pixels(cell, maps) : 0;
    if (pixels == 0) continue;
    card.entries.push_back(
        {cell.setup->condition, cell.scale.mm_per_pixel, {}, {}, pixels, cell.setup->scene.lights.size()});
    judged.push_back(cell);
    if (!card.is_of_box()) judged.emplace_back(cell).chain = cells.back().chain;
  }
  const std::vector<Values> values = measure_cells(judged, maps);
  const size_t per_entry = card.is_of_box() ? 1 : 2;
  for (size_t i = 0; i < card.entries.size(); ++i) {
    card.entries[i].own = values[i * per_entry];
    card.entries[i].box = values[(i + 1) * per_entry - 1];
  }
  FigureMaker figures;
  for (size_t i = 0; i < judged.size(); ++i) figures.add(judged[i], values[i], 0);
  card.figures = std::move(figures).finish();
  return card;
}

}  // namespace glint
