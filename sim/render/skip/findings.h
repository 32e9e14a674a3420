// Turns the pairs that pass into sparkles.
#pragma once

#include "sim/render/skip/pair.h"

namespace glint {

class Findings {
 public:
  // `lights` gives the number that a pair's light goes by outside.
  Findings(const Rect& layout, std::span<const size_t> lights);

  // Pairs are in reading order. Those with no frame are left out.
  void add(std::span<const Pair> pairs, const uint32_t* frames);
  void add(std::span<const Pair> pairs, uint32_t frames_of_all);
  void hand_over(const SparkleSink& take);

 private:
  template <class FramesOf>
  void add_each(std::span<const Pair> pairs, const FramesOf& frames_of);

  Rect layout_;
  std::array<uint8_t, kLightsPerPass> lights_{};
  List<Sparkle> sparkles_;
};

}  // namespace glint
