// What a card comes to, in a few sentences about its worst.
#pragma once

#include "experiments/harness/commands/card/card.h"

namespace glint {

struct Verdict {
  std::vector<std::string> lines;
  const CardEntry* worst = nullptr;  // of the card; none if it has too few pixels to judge
  bool fails = false;
};

// By its name, or because the material says that its stored mips are.
bool is_fitted(const Card& card, const MaterialSpec& spec);

// A chain that `is_fitted` is not told to become so.
Verdict judge_card(const Card& card, bool is_fitted);

}  // namespace glint
