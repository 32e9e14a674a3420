// How hard each kind of view must push for its sparkle to match the truth's. It is the integral of the shortfall.
#pragma once

#include <map>

#include "bake/fit/loss.h"

namespace glint {

class SparklePush {
 public:
  // Half octaves of pixel size, and whether the view is biased.
  using Kind = std::pair<int, bool>;

  float of(const Kind& kind) { return states_[kind].push; }

  // `aim` is a share of the truth's sparkle.
  void observe(const Kind& kind, double aim, const SparkleCounts& counts) {
    constexpr double kGain = 0.2;
    constexpr double kMostPush = 10;
    State& own = states_[kind];
    own.usual = own.usual == 0 ? counts.truth : std::lerp(own.usual, counts.truth, 0.2);
    const double shortfall = std::clamp((aim * counts.truth - counts.own) / (own.usual + 20), -2.0, 2.0);
    own.push = static_cast<float>(std::clamp(own.push + kGain * shortfall, -0.5, kMostPush));
  }

 private:
  struct State {
    float push = 0.5F;
    double usual = 0;  // the truth's count
  };

  std::map<Kind, State> states_;
};

}  // namespace glint
