// Subsurface scattering: Jimenez et al.'s separable blur (2015) of diffuse light, across and then down.
#pragma once

#include <span>
#include <vector>

#include "sim/shading/batch.h"
#include "sim/texture/colour.h"

namespace glint {

struct Scatter {
  float size_mm = 1.4F;
  Rgb falloff = from_hex(0xffb2a5);
  int taps = 17;            // 11, 17 or 25
  bool metal_lends = true;  // pixels that keep their own light still give it to their neighbours
  // A stand-in with no reach, for fitting: a pixel's neighbours are taken to be the flat, smooth surface.
  bool from_smooth_surface = false;
  float own_share = 0;  // for that
};

// A pixel's own diffuse light where it keeps that, and otherwise `own_share` of it plus `scattered`.
void own_or_else(const float* own, const float* metalness, float own_share, float scattered, int count, float* out);

// The taps at one pixel size. Those that fall in the same pixel are merged.
class ScatterKernel {
 public:
  static constexpr int kMostTaps = 25;

  ScatterKernel(const Scatter& settings, double mm_per_pixel);

  int reach() const { return offsets_.back(); }
  // Of a pixel's green, what comes from itself.
  float own_share() const;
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
