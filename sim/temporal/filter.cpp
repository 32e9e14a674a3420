#include "sim/temporal/filter.h"

#include "sim/shading/sample.h"
#include "sim/temporal/clamp/history.h"

namespace glint {
namespace {

class NoHistory : public History {
 public:
  Image advance(Image lit, const Vec2& /*shift*/, const Viewport& /*viewport*/, const Camera& /*earlier*/,
                const Camera& /*now*/) override {
    return lit;
  }
};

class NoFilter : public TemporalFilter {
 public:
  Rect reach(const Viewport& viewport) const override { return viewport.pixels; }
  Rect reach_back(const Camera& /*earlier*/, const Camera& /*now*/, const Rect& /*pixels*/) const override {
    return {};
  }

  void settle(const LitCycle& cycle, const Viewport& viewport, const FrameVisitor& show) const override {
    for (size_t frame = 0; frame < cycle.frames.size(); ++frame)
      show(frame, cycle.frames[frame].cropped(viewport.pixels), {});
  }

  std::unique_ptr<History> settled_history(const LitCycle& /*cycle*/, const Viewport& /*viewport*/) const override {
    return std::make_unique<NoHistory>();
  }
};

}  // namespace

std::vector<Vec2> TemporalFilter::sample_shifts(int frames) const { return jitter_cycle(frames); }

Rect TemporalFilter::reach_back(const Camera& earlier, const Camera& now, const Rect& pixels) const {
  return history_needed(earlier, now, pixels);
}

// A band's images stay in the cache from one stage to the next.
int TemporalFilter::band_rows(size_t frame_count) const { return frame_count > 1 ? 20 : 44; }

std::unique_ptr<const TemporalFilter> make_filter(const TemporalSettings& settings) {
  if (const Clamp* clamp = std::get_if<Clamp>(&settings)) return make_clamp_filter(*clamp);
  if (const Upscaler* upscaler = std::get_if<Upscaler>(&settings)) return make_fsr2_filter(*upscaler);
  return std::make_unique<NoFilter>();
}

}  // namespace glint
