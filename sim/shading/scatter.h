// Subsurface scattering: Jimenez et al.'s separable blur (2015) of diffuse light, across and then down.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/shading/batch.h"
#include "sim/texture/colour.h"
#include "sim/texture/rect.h"

namespace glint {

struct Scatter {
  float size_mm = 1.4F;
  Rgb falloff = from_hex(0xffb2a5);
  int taps = 17;            // 11, 17 or 25
  bool metal_lends = true;  // pixels that keep their own light still give it to their neighbours
};

// A pixel's own diffuse light where it keeps that, and otherwise `own_share` of it plus `scattered`.
void own_or_else(const float* own, const float* metalness, float own_share, float scattered, int count, float* out);

// One pass of the blur, over some rows. Light that does not count for neighbours is marked: it is negated, or zero.
struct BlurPass {
  Size size;
  const float* const* lines;  // what row r reads at a step of s is lines[r + s]
  const float* metalness;
  RgbOut out;
  bool keeps_marks;  // for a further pass
  ptrdiff_t metalness_stride = 0;
  ptrdiff_t out_stride = 0;
};

// The taps at one pixel size. Those that fall in the same pixel are merged.
class ScatterKernel {
 public:
  static constexpr int kMostTaps = 25;

  ScatterKernel(const Scatter& settings, double mm_per_pixel);

  int reach() const { return steps_.back(); }
  // Of a lit pixel's light, what comes from itself; more, where other taps are unlit.
  Rgb own_shares() const;
  // The centre's 0, then how far each pair of taps lies to either side.
  std::span<const int> steps() const { return steps_; }

  // Marks the pixels that do not lend. Returns whether all of the light counts.
  bool withhold(const float* metalness, int count, float* diffuse) const;
  // Of one channel, or from grey light to all three. `all_lit` promises that no light is marked, which is quicker.
  void blur(const BlurPass& pass, std::optional<int> channel, bool all_lit = false) const;

 private:
  bool metal_lends_;
  std::vector<int> steps_;
  std::vector<Rgb> weights_;  // one for each step
  Rgb unlit_weight_;          // of the centre, where the taps that fall on it do not count
  Rgb full_norm_{};           // the sum over all taps
};

}  // namespace glint
