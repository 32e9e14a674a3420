#include "sim/formats/block_encoder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace glint {
namespace {

using Values = std::array<float, 16>;

// The ends of a line that fit values best, given each one's place along it and its weight: least squares.
std::array<float, 2> best_ends(const Values& values, const Values& places, const Values& weights) {
  std::array<float, 5> sums{};
  for (int i = 0; i < 16; ++i) {
    const std::array terms = {1.F, places[i], places[i] * places[i], values[i], places[i] * values[i]};
    for (int term = 0; term < 5; ++term) sums[term] += weights[i] * terms[term];
  }
  const float spread = sums[0] * sums[2] - sums[1] * sums[1];
  const float slope = spread > 1e-4F ? (sums[0] * sums[4] - sums[1] * sums[3]) / spread : 0;
  const float start = (sums[3] - slope * sums[1]) / std::max(1.F, sums[0]);
  return {start, start + slope};
}

// A ramp of 7 steps, or of 5 with 0 and 255 beside it.
struct Ramp {
  int low = 0;
  int high = 0;
  int steps = 7;
  float error = 1e30F;
  Values places{};
  Values on_ramp{};  // 0 for a value that takes 0 or 255

  static Ramp between(float from, float to, int steps, const Values& values) {
    Ramp ramp = {std::clamp(static_cast<int>(std::lrint(from)), 0, 254), 0, steps, 0};
    ramp.high = std::clamp(static_cast<int>(std::lrint(to)), ramp.low + 1, 255);
    const auto low = static_cast<float>(ramp.low);
    const float step = static_cast<float>(ramp.high - ramp.low) / static_cast<float>(steps);
    Values misses{};
    for (int i = 0; i < 16; ++i) {
      const auto place = static_cast<float>(
          static_cast<int>(std::clamp((values[i] - low) / step + 0.5F, 0.F, static_cast<float>(steps))));
      const float miss = std::abs(low + place * step - values[i]);
      const float beside = steps == 5 ? std::min(values[i], 255 - values[i]) : 256;
      ramp.places[i] = place / static_cast<float>(steps);
      ramp.on_ramp[i] = miss <= beside ? 1 : 0;
      misses[i] = std::min(miss, beside);
    }
    for (const float miss : misses) ramp.error += miss * miss;
    return ramp;
  }
};

// A block of flakes holds a few values, not an even spread. So every way of lying on the steps is tried: the least and
// the most value each on an end, or up to three steps inside it.
void search_ramps(const Values& values, float least, float most, int steps, Ramp& best) {
  for (int below = 0; below <= 3 && best.error > 0; ++below) {
    for (int above = 0; below + above <= 3; ++above) {
      const float step = (most - least) / static_cast<float>(steps - below - above);
      const Ramp first = Ramp::between(least - step * static_cast<float>(below),
                                       most + step * static_cast<float>(above), steps, values);
      const auto [from, to] = best_ends(values, first.places, first.on_ramp);
      const Ramp refined = Ramp::between(from, to, steps, values);
      best =
          std::min({best, first, refined}, [](const Ramp& one, const Ramp& other) { return one.error < other.error; });
    }
  }
}

constexpr std::array kColourBits = {5, 6, 5};

// Four colours on a line.
struct Palette {
  std::array<unsigned, 2> ends{};
  Values places{};
  float error = 0;

  Palette(const std::array<std::array<float, 2>, 3>& line, const std::array<Values, 3>& channels) {
    std::array<std::array<float, 2>, 3> stored{};
    for (int i = 0; i < 6; ++i) {
      const int bits = kColourBits[i / 2];
      const int most = (1 << bits) - 1;
      const int code =
          std::clamp(static_cast<int>(std::lrint(line[i / 2][i % 2] * static_cast<float>(most) / 255)), 0, most);
      ends[i % 2] = ends[i % 2] << bits | code;
      stored[i / 2][i % 2] = static_cast<float>(code << (8 - bits) | code >> (2 * bits - 8));
    }
    for (int i = 0; i < 16; ++i) {
      float nearest = 1e30F;
      for (const float place : {0.F, 1.F / 3, 2.F / 3, 1.F}) {
        float miss = 0;
        for (int c = 0; c < 3; ++c)
          miss += std::pow(stored[c][0] + place * (stored[c][1] - stored[c][0]) - channels[c][i], 2.F);
        if (miss < nearest) std::tie(nearest, places[i]) = std::pair(miss, place);
      }
      error += nearest;
    }
  }
};

}  // namespace

uint64_t encode_ramp(const unsigned char* values, size_t stride) {
  Values own{};
  for (size_t i = 0; i < own.size(); ++i) own[i] = values[i * stride];
  const auto [least, most] = std::ranges::minmax(own);
  Ramp best;
  search_ramps(own, least, most, 7, best);
  float inner_least = 255;
  float inner_most = 0;
  for (const float value : own) {
    if (value > 8 && value < 247)
      std::tie(inner_least, inner_most) = std::pair(std::min(inner_least, value), std::max(inner_most, value));
  }
  if (inner_least <= inner_most && (least <= 8 || most >= 247)) search_ramps(own, inner_least, inner_most, 5, best);
  // The order of the ends tells the two kinds apart. Indices 0 and 1 are the ends, and the steps follow.
  const bool falls = best.steps == 7;
  uint64_t bits = falls ? best.high | best.low << 8 : best.low | best.high << 8;
  for (int i = 0; i < 16; ++i) {
    const auto step =
        static_cast<int>(std::lrint((falls ? 1 - best.places[i] : best.places[i]) * static_cast<float>(best.steps)));
    const uint64_t index = best.on_ramp[i] == 0 ? (own[i] < 128 ? 6 : 7)
                           : step == 0          ? 0
                           : step == best.steps ? 1
                                                : step + 1;
    bits |= index << (16 + 3 * i);
  }
  return bits;
}

uint64_t encode_colours(const unsigned char* texels) {
  std::array<Values, 3> channels{};
  for (int texel = 0; texel < 16; ++texel) {
    for (int c = 0; c < 3; ++c) channels[c][texel] = texels[4 * texel + c];
  }
  // It starts from two texels that are far apart: the furthest from any, and the furthest from that.
  const auto furthest_from = [&](int from) {
    Values distances{};
    for (int i = 0; i < 48; ++i) distances[i % 16] += std::pow(channels[i / 16][i % 16] - channels[i / 16][from], 2.F);
    return static_cast<int>(std::ranges::max_element(distances) - distances.begin());
  };
  const int one = furthest_from(0);
  const int other = furthest_from(one);
  std::array<std::array<float, 2>, 3> line{};
  for (int c = 0; c < 3; ++c) line[c] = {channels[c][one], channels[c][other]};
  Palette best(line, channels);
  Values ones{};
  ones.fill(1);
  for (int round = 0; round < 3; ++round) {
    for (int c = 0; c < 3; ++c) line[c] = best_ends(channels[c], best.places, ones);
    // A plain colour may lie nearer to a step between two codes than to either.
    for (int c = 0; c < 3 && one == other; ++c)
      line[c] = {line[c][0] - 2.F * static_cast<float>(round + 1), line[c][0] + 4.F * static_cast<float>(round + 1)};
    const Palette refined(line, channels);
    if (refined.error < best.error) best = refined;
  }
  // The larger end comes first, so that no decoder takes the block for one with three colours.
  const bool swapped = best.ends[0] < best.ends[1];
  uint64_t bits = std::ranges::max(best.ends) | uint64_t{std::ranges::min(best.ends)} << 16;
  for (int i = 0; i < 16 && best.ends[0] != best.ends[1]; ++i) {
    constexpr std::array<uint64_t, 4> kIndexOfStep = {0, 2, 3, 1};
    bits |= kIndexOfStep[std::lrint(3 * (swapped ? 1 - best.places[i] : best.places[i]))] << (32 + 2 * i);
  }
  return bits;
}

}  // namespace glint
