// The stream of numpy.random.default_rng(seed), draw for draw. The standard library's differs between platforms.
#pragma once

#include <bit>
#include <cstdint>

namespace glint {

class RandomStream {
 public:
  explicit RandomStream(uint64_t seed);

  // O'Neill's PCG XSL RR 128/64.
  uint64_t bits() {
    state_ = state_ * kMultiplier + increment_;
    return std::rotr(static_cast<uint64_t>(state_ >> 64) ^ static_cast<uint64_t>(state_),
                     static_cast<int>(state_ >> 122));
  }
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * uniform(); }
  double normal();
  int64_t poisson(double mean);
  // As if that many uniforms had been drawn.
  void skip(uint64_t draws);

 private:
  __extension__ using Wide = unsigned __int128;
  static constexpr Wide kMultiplier = Wide{2549297995355413924ULL} << 64 | 4865540595714422341ULL;

  Wide state_;
  Wide increment_;
};

}  // namespace glint
