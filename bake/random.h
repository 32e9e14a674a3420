// The stream of numpy.random.default_rng(seed), draw for draw. The standard library's differs between platforms.
#pragma once

#include <cstdint>
#include <pcg_random.hpp>

namespace glintsim {

class RandomStream {
 public:
  explicit RandomStream(uint64_t seed);

  uint64_t bits() { return engine_(); }
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * uniform(); }
  double normal();
  int64_t poisson(double mean);
  // As if that many uniforms had been drawn.
  void skip(uint64_t draws) { engine_.advance(draws); }

 private:
  pcg64 engine_;
};

}  // namespace glintsim
