#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace glint {

using Rgb = std::array<float, 3>;  // linear light, Rec. 709 primaries

constexpr Rgb kLuminanceWeights = {0.2126F, 0.7152F, 0.0722F};

inline float luminance(const Rgb& colour) {
  return kLuminanceWeights[0] * colour[0] + kLuminanceWeights[1] * colour[1] + kLuminanceWeights[2] * colour[2];
}

inline float saturate(float value) { return std::min(std::max(value, 0.F), 1.F); }

inline float srgb_to_linear(float code) {
  return static_cast<float>(code > 0.04045 ? std::pow((code + 0.055) / 1.055, 2.4) : code / 12.92);
}

inline float linear_to_srgb(float value) {
  return value > 0.0031308F ? 1.055F * std::pow(value, 1 / 2.4F) - 0.055F : 12.92F * value;
}

// Of a value in [0, 1], rounded to nearest.
inline unsigned char to_byte(float value) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
  return static_cast<unsigned char>(saturate(value) * 255 + 0.5F);
}

inline float from_byte(unsigned code) { return static_cast<float>(code) / 255; }

// From 0xRRGGBB in sRGB.
inline Rgb from_hex(unsigned code) {
  return {srgb_to_linear(from_byte(code >> 16)), srgb_to_linear(from_byte(code >> 8 & 255)),
          srgb_to_linear(from_byte(code & 255))};
}

}  // namespace glint
