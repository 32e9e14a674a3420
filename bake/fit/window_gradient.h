// How the loss of one window of pixels changes with each texel that it reads. The picture comes from the Renderer's own
// stages, and so do its derivatives.
#pragma once

#include "bake/fit/loss.h"
#include "sim/render/stages.h"

namespace glint {

struct FitWindow {
  Rect pixels;
  float sparkle_push = 0;
  // Picks the frames of the jitter cycle whose derivatives stand for all of them; with none, all are taken.
  std::optional<uint64_t> frame_draw{};
};

// Its planes are not wrapped: they may lie past the level's edges.
struct LevelGradient {
  int level = 0;
  std::array<Plane, kAlpha> planes;
};

struct WindowGradient {
  std::vector<LevelGradient> levels;  // never level 0
  SparkleCounts sparkles;
};

// The camera is flat and upright, and the profile has no image stage. `truths` has a picture for each of the scene's
// lights.
WindowGradient find_gradient(const Stages& stages, std::span<const Image> truths, const FitWindow& window);

// The same for any loss, given as its derivative by each picture's ITP. A texel counts as much as the pixels in it.
using Loss = std::function<std::vector<Image>(std::span<const Image> pictures)>;
std::vector<LevelGradient> find_gradient(const Stages& stages, const FitWindow& window, const Loss& loss);

}  // namespace glint
