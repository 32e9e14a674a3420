// Subsurface scattering: Jimenez et al.'s separable blur (2015) of diffuse light, across and then down.
#pragma once

#include <span>
#include <vector>

#include "sim/shading/batch.h"
#include "sim/texture/colour.h"

namespace glint {

struct Scatter {
  float size_mm = 1.4F;
  Rgb falloff = {1, 178.F / 255, 165.F / 255};
  bool metal_lends = true;  // pixels that keep their own light still give it to their neighbours
};

// For bounds: a pixel's own diffuse light where it keeps that, and otherwise `scattered`.
void own_or_else(const float* own, const float* metalness, float scattered, int count, float* out);

// The 17 taps at one pixel size. Those that round to the same pixel are merged.
class ScatterKernel {
 public:
  static constexpr int kMostTaps = 17;

  ScatterKernel(const Scatter& settings, double mm_per_pixel);

  int reach() const { return offsets_.back(); }
  // The centre, then pairs of −step and +step.
  std::span<const int> offsets() const { return offsets_; }

  // Light that does not count for neighbours is stored negated, or zero. This marks the pixels that do not lend.
  void withhold(const float* metalness, int count, float* diffuse) const;
  // Both take one input for each of `offsets`. `down` reads what `across` wrote.
  void across(std::span<const float* const> diffuse, const float* metalness, int count, const RgbOut& out) const;
  void down(std::span<const RgbIn> blurred, const float* metalness, int count, const RgbOut& out) const;

 private:
  bool metal_lends_;
  std::vector<int> offsets_;
  std::vector<Rgb> weights_;  // the centre's, then each pair's
};

}  // namespace glint
