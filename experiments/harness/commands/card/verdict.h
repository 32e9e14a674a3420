// What a card comes to, in a few sentences about its worst.
#pragma once

#include "experiments/harness/commands/card/card.h"

namespace glint {

struct Verdict {
  std::vector<std::string> lines;
  const CardEntry* worst = nullptr;  // of the worst card; none if it has too few pixels to judge
  bool fails = false;
};

// By its name, or because the material says that its stored mips are.
bool is_fitted(const Card& card, const MaterialSpec& spec);

// Of a card for each region, the one that has the worst figure.
size_t worst_card(std::span<const Card> cards);

// On the worst of the cards.
Verdict judge_cards(std::span<const Card> cards, const MaterialSpec& spec);

}  // namespace glint
