// LDR FLIP: Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, 2020, "FLIP: A Difference Evaluator
// for Alternating Images". It is written from the paper, for its default of 67 pixels a degree.
#pragma once

#include "sim/shading/image.h"

namespace glint {

// How far around a pixel its error looks. Past the picture, edges are repeated.
constexpr int kFlipReach = 10;

// What FLIP compares of one picture.
struct FlipImage {
  Image colour;  // after the eye's blur, in L*a*b* with Hunt's adjustment
  Plane edges;
  Plane points;

  explicit FlipImage(Image srgb_codes);
};

// Each pixel's error, from 0 to 1. The two pictures have the same pixels.
Plane flip_errors(const FlipImage& first, const FlipImage& second);

}  // namespace glint
