// BC1's blocks, which are also the colour of BC3's.
#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "sim/formats/block_encoder.h"
#include "sim/formats/line_fit.h"

namespace glint {
namespace {

using Values = std::array<float, 16>;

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
  for (int round = 0; round < 3; ++round) {
    for (int c = 0; c < 3; ++c) {
      LineFit fit;
      for (int i = 0; i < 16; ++i) fit.add(channels[c][i], best.places[i]);
      line[c] = fit.ends();
    }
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
