// A temporal filter turns a cycle of jittered frames into what the display shows. The pipeline knows it by this alone.
#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "sim/temporal/clamp/clamp.h"
#include "sim/temporal/fsr2/fsr2.h"

namespace glint {

// With neither, each frame is shown as it is.
using TemporalSettings = std::variant<std::monostate, Clamp, Upscaler>;

// What a filter is asked to show, in the display's pixels.
struct Viewport {
  Rect pixels;
  Rect screen;  // all that is on display. No pixel of it depends on which others are asked for
  float nits = 100;
  bool keeps_codes = false;
};

// Linear frames that cover the filter's reach, and how far each one's samples are shifted, in rendered pixels.
struct LitCycle {
  std::span<const Image> frames;
  std::span<const Vec2> shifts;
};

// What a filter carries from one frame to the next.
class History {
 public:
  History() = default;
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  virtual ~History() = default;

  // Takes in a frame that the camera saw `now`, and returns what is shown.
  virtual Image advance(Image lit, const Vec2& shift, const Viewport& viewport, const Camera& earlier,
                        const Camera& now) = 0;
};

class TemporalFilter {
 public:
  // `codes` is the frame as the clamp took it in, if the viewport keeps those. Either image may be in any colour space.
  using FrameVisitor = std::function<void(size_t frame, Image shown, Image codes)>;

  TemporalFilter() = default;
  TemporalFilter(const TemporalFilter&) = delete;
  TemporalFilter& operator=(const TemporalFilter&) = delete;
  virtual ~TemporalFilter() = default;

  // A rendered pixel's width, in the display's.
  virtual double upscale() const { return 1; }
  virtual std::vector<Vec2> sample_shifts(int frames) const;
  // The rendered pixels that it reads.
  virtual Rect reach(const Viewport& viewport) const = 0;
  // The pixels that an `earlier` camera must have shown, for `pixels` to be shown `now`.
  virtual Rect reach_back(const Camera& earlier, const Camera& now, const Rect& pixels) const;
  // How many rows are best settled at once.
  virtual int band_rows(size_t frame_count) const;

  // Shows each frame of a still camera's cycle, once that has been repeated until it no longer changes.
  virtual void settle(const LitCycle& cycle, const Viewport& viewport, const FrameVisitor& show) const = 0;
  // What the last of those frames leaves.
  virtual std::unique_ptr<History> settled_history(const LitCycle& cycle, const Viewport& viewport) const = 0;
};

std::unique_ptr<const TemporalFilter> make_filter(const TemporalSettings& settings);
std::unique_ptr<const TemporalFilter> make_clamp_filter(const Clamp& clamp);
std::unique_ptr<const TemporalFilter> make_fsr2_filter(const Upscaler& upscaler);

}  // namespace glint
