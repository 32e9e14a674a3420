// FSR 2, as a temporal filter.
#include "sim/temporal/filter.h"

#include "sim/core/call.h"

namespace glint {
namespace {

// FSR 2 moves the scene by its jitter, and so the samples against it.
Vec2 negated(const Vec2& shift) { return {-shift[0], -shift[1]}; }

// The pixels that remember their past. In a motion, those just past the edge are read too.
Rect remembered(const Viewport& viewport) {
  return viewport.pixels.grown(Upscaler::kMarginPixels) & viewport.screen.grown(Upscaler::kMarginPixels);
}

Rect rendered_for(const Upscaler& upscaler, const Viewport& viewport) {
  return upscaler.reach(remembered(viewport)) & upscaler.rendered(viewport.screen.grown(Upscaler::kMarginPixels));
}

class Fsr2History : public History {
 public:
  // Settles, and then runs for one more cycle, which is shown.
  Fsr2History(const Upscaler& upscaler, const LitCycle& cycle, const Viewport& viewport,
              const TemporalFilter::FrameVisitor& show)
      : upscaler_(upscaler), state_(upscaler, remembered(viewport)) {
    std::vector<Fsr2Frame> frames;
    for (size_t i = 0; i < cycle.frames.size(); ++i)
      frames.emplace_back(upscaler, cycle.frames[i], remembered(viewport), negated(cycle.shifts[i]));
    const int phases = static_cast<int>(frames.size());
    for (int frame = -Upscaler::kSettlingFrames; frame < phases; ++frame) {
      stop_if_cancelled();
      state_.accumulate(frames[wrap(frame, phases)]);
      if (frame >= 0 && show) show(frame, state_.shown(viewport.pixels), {});
    }
  }

  Image advance(Image lit, const Vec2& shift, const Viewport& viewport, const Camera& earlier,
                const Camera& now) override {
    state_.move(remembered(viewport), [&](int axis, double at) { return now.reproject(axis, at, earlier); });
    state_.accumulate({upscaler_, lit, remembered(viewport), negated(shift)});
    return state_.shown(viewport.pixels);
  }

 private:
  Upscaler upscaler_;
  Fsr2 state_;
};

class Fsr2Filter : public TemporalFilter {
 public:
  explicit Fsr2Filter(const Upscaler& upscaler) : upscaler_(upscaler) {}

  double upscale() const override { return upscaler_.upscale; }
  Rect reach(const Viewport& viewport) const override { return rendered_for(upscaler_, viewport); }
  int band_rows(size_t /*frame_count*/) const override { return INT32_MAX; }  // its reach is wider than a band

  std::vector<Vec2> sample_shifts(int frames) const override {
    std::vector<Vec2> shifts = TemporalFilter::sample_shifts(frames);
    std::ranges::transform(shifts, shifts.begin(), negated);
    return shifts;
  }

  void settle(const LitCycle& cycle, const Viewport& viewport, const FrameVisitor& show) const override {
    const Fsr2History history(upscaler_, cycle, viewport, show);
  }

  std::unique_ptr<History> settled_history(const LitCycle& cycle, const Viewport& viewport) const override {
    return std::make_unique<Fsr2History>(upscaler_, cycle, viewport, nullptr);
  }

 private:
  Upscaler upscaler_;
};

}  // namespace

std::unique_ptr<const TemporalFilter> make_fsr2_filter(const Upscaler& upscaler) {
  return std::make_unique<Fsr2Filter>(upscaler);
}

}  // namespace glint
