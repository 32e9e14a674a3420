// The codes in which a filter compares and blends pixels.
#pragma once

#include <span>
#include <string_view>

#include "sim/shading/batch.h"

namespace glint {

// Both directions are monotonic, and may work in place. `nits` is the brightness of a linear value of 1.
struct ColourSpace {
  std::string_view name;
  void (*encode)(float nits, const float* linear, int count, float* code);
  void (*decode)(float nits, const float* code, int count, float* linear);
};

std::span<const ColourSpace> colour_spaces();
const ColourSpace& linear_space();
// SMPTE ST 2084. From 1e-4 to 1e6 nits, codes are within 5e-7 of the standard's, and decode to within 2e-5 of the
// value. Darker ones are within 1e-5.
const ColourSpace& pq_space();

// May work in place.
void find_luminance(const RgbIn& colour, int count, float* luminance);

// Sets `bit` in the flags of the values above `threshold`.
void flag_above(const float* values, float threshold, uint32_t bit, int count, uint32_t* flags);

}  // namespace glint
