#include "bake/flakes/random.h"

#include <array>
#include <cmath>
#include <numbers>

namespace glint {
namespace {

// O'Neill's seed_seq_fe, as NumPy's SeedSequence uses it.
std::array<uint64_t, 4> spread_seed(uint64_t seed) {
  uint32_t constant = 0x43b0d7e5;
  uint32_t multiplier = 0x931e8875;
  const auto hash = [&](uint32_t word) {
    word ^= constant;
    constant *= multiplier;
    word *= constant;
    return word ^ (word >> 16);
  };
  std::array<uint32_t, 4> pool = {static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32), 0, 0};
  for (uint32_t& word : pool) word = hash(word);
  for (size_t source = 0; source < pool.size(); ++source) {
    for (size_t other = 0; other < pool.size(); ++other) {
      if (other == source) continue;
      const uint32_t mixed = 0xca01f9dd * pool[other] - 0x4973f715 * hash(pool[source]);
      pool[other] = mixed ^ (mixed >> 16);
    }
  }
  constant = 0x8b51f9dd;
  multiplier = 0x58f38ded;
  std::array<uint64_t, 4> state{};
  for (size_t i = 0; i < 8; ++i) state[i / 2] |= uint64_t{hash(pool[i % 4])} << (i % 2 * 32);
  return state;
}

double bell(double x) { return std::exp(-x * x / 2); }

// Marsaglia and Tsang 2000.
struct Ziggurat {
  static constexpr double kTail = 3.6541528853610088;
  std::array<double, 256> edge{};
  std::array<double, 256> height{};

  Ziggurat() {
    const double area = kTail * bell(kTail) + std::sqrt(std::numbers::pi / 2) * std::erfc(kTail / std::numbers::sqrt2);
    edge[255] = kTail;
    for (int i = 254; i >= 1; --i) edge[i] = std::sqrt(-2 * std::log(area / edge[i + 1] + bell(edge[i + 1])));
    edge[0] = area / bell(kTail);
    for (int i = 0; i < 256; ++i) height[i] = i == 0 ? 1 : bell(edge[i]);
  }
};

}  // namespace

RandomStream::RandomStream(uint64_t seed) {
  const std::array<uint64_t, 4> words = spread_seed(seed);
  increment_ = (Wide{words[2]} << 64 | words[3]) << 1 | 1;
  state_ = ((Wide{words[0]} << 64 | words[1]) + increment_) * kMultiplier + increment_;
}

// Steps compose into one of the same form, so this doubles them: Brown 1994.
void RandomStream::skip(uint64_t draws) {
  for (Wide times = kMultiplier, plus = increment_; draws > 0; draws >>= 1, plus *= times + 1, times *= times) {
    if ((draws & 1) != 0) state_ = state_ * times + plus;
  }
}

double RandomStream::normal() {
  static const Ziggurat kLayers;
  while (true) {
    const uint64_t word = bits();
    const size_t layer = word & 255;
    const uint64_t mantissa = word >> 9 & ((uint64_t{1} << 52) - 1);
    const double x = static_cast<double>(mantissa) * 0x1p-52 * kLayers.edge[layer];
    const double signed_x = (word & 256) != 0 ? -x : x;
    if (x < (layer == 0 ? Ziggurat::kTail : layer == 1 ? 0 : kLayers.edge[layer - 1])) return signed_x;
    while (layer == 0) {
      const double excess = -std::log1p(-uniform()) / Ziggurat::kTail;
      if (-2 * std::log1p(-uniform()) > excess * excess)
        return ((mantissa & 256) != 0 ? -1 : 1) * (Ziggurat::kTail + excess);
    }
    if (between(kLayers.height[layer], kLayers.height[layer - 1]) < bell(x)) return signed_x;
  }
}

int64_t RandomStream::poisson(double mean) {
  if (mean == 0) return 0;
  if (mean < 10) {
    int64_t count = 0;
    double product = uniform();
    for (; product > std::exp(-mean); ++count) product *= uniform();
    return count;
  }
  // Hörmann 1993, transformed rejection with squeeze.
  const double b = 0.931 + 2.53 * std::sqrt(mean);
  const double a = -0.059 + 0.02483 * b;
  while (true) {
    const double u = uniform() - 0.5;
    const double v = uniform();
    const double inner = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / inner + b) * u + mean + 0.43);
    if (inner >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return static_cast<int64_t>(k);
    if (k < 0 || (inner < 0.013 && v > inner)) continue;
    int sign = 0;
    const double hat = std::log(v) + std::log(1.1239 + 1.1328 / (b - 3.4)) - std::log(a / (inner * inner) + b);
    if (hat <= -mean + k * std::log(mean) - lgamma_r(k + 1, &sign)) return static_cast<int64_t>(k);
  }
}

}  // namespace glint
