// After the shaders of GPUOpen's FidelityFX-FSR2.
// AMD's FidelityFX Super Resolution 2.2, for a view with no depth edges and no masks, at an exposure of 1. It rebuilds
// display pixels from a jittered cycle of frames with fewer, larger ones.
#pragma once

#include <cmath>
#include <functional>

#include "sim/shading/image.h"

namespace glint {

struct Upscaler {
  double upscale = 1.5;              // a rendered pixel's width, in display pixels
  std::optional<float> sharpness{};  // from 0 to 1; without one, it does not sharpen

  // The filter has thresholds, and so no steady state in closed form. After this many frames it has settled.
  static constexpr int kSettlingFrames = 64;
  // A screen's edge disturbs pixels up to this far in.
  static constexpr int kMarginPixels = 8;

  // The surroundings' brightness is a mean over blocks of this many rendered pixels a side.
  static constexpr int kBlockSide = 32;

  int phases() const { return static_cast<int>(8 * upscale * upscale); }
  float advised_bias() const { return static_cast<float>(-std::log2(upscale) - 1); }
  // The rendered pixels under a screen of display pixels.
  Rect rendered(const Rect& screen) const;
  // Those that can change them, where the view is still.
  Rect reach(const Rect& screen) const;
};

// All that is worked out from one frame alone.
struct Fsr2Frame {
  // Rendered pixel p of `lit` shows the scene at p + ½ − `shift`. The edges of `lit` count as those of the screen.
  Fsr2Frame(const Upscaler& upscaler, const Image& lit, const Rect& screen, const Vec2& shift);

  Vec2 jitter;
  Rect rendered;
  Image prepared;  // YCoCg, with a black border of one pixel
  Plane thin;      // on the screen: 1 where a thin feature was seen
  Plane shading;   // on the screen: the brightness of the surroundings
};

// What a display pixel remembers.
struct Fsr2Memory {
  enum Channel : std::uint8_t { kColour = 0, kReactivity = 3, kLockLife, kLockLuma, kPastLuma, kCount = kPastLuma + 4 };

  std::array<Plane, kCount> planes;
  Plane fresh;  // 1 where it has no past
  Plane speed;  // in pixels a frame
  Plane stays;  // 0 where it is about to leave the screen
};

class Fsr2 {
 public:
  // With no past.
  Fsr2(const Upscaler& upscaler, const Rect& screen);

  // Follows the view. `earlier(axis, x)` is where the last frame showed what is now at x.
  void move(const Rect& screen, const std::function<double(int, double)>& earlier);
  void accumulate(const Fsr2Frame& frame);
  // Linear, over a part of the screen.
  Image shown(const Rect& rect) const;

 private:
  Upscaler upscaler_;
  Fsr2Memory memory_;
};

// The parts that have files of their own.
void accumulate_frame(const Upscaler& upscaler, const Fsr2Frame& frame, Fsr2Memory& memory);
void sharpen_linear(const Image& image, float sharpness, Image& sharp);

}  // namespace glint
