// The card: how one chain looks under each condition and at each framing, beside `box`.
#pragma once

#include "experiments/harness/model/experiment.h"
#include "experiments/harness/model/results.h"
#include "experiments/harness/study/chain_maps.h"

namespace glint {

// In the order of `card_metrics`.
enum CardMetric : std::uint8_t { kPeakKeptPct, kGrainErrorPct, kFlipError, kCardMetricCount };

struct CardEntry {
  Condition condition;
  double mm_per_pixel = 0;
  Values own;
  Values box;
  size_t picture_pixels = 0;
  size_t picture_count = 0;
};

struct Card {
  std::string chain;
  std::string region;
  std::vector<CardEntry> entries{};
  Buffer<Figure> figures{};  // the same, as rows

  bool is_of_box() const { return chain == "box"; }
};

// For each condition and region: `chain` at each framing, and then `box`.
std::vector<Cell> card_cells(Configuration asked, const ChainSpec& chain);
// From those of one region. A framing at which it has no pixel is left out.
Card measure_card(std::span<const Cell> cells, ChainMaps& maps);

}  // namespace glint
