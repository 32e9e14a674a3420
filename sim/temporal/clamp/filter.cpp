// The clamp, as a temporal filter.
#include "sim/temporal/filter.h"

#include "sim/temporal/clamp/history.h"

namespace glint {
namespace {

class ClampHistory : public History {
 public:
  ClampHistory(const Clamp& clamp, Image last) : clamp_(clamp), last_(std::move(last)) {}

  Image advance(Image lit, const Vec2& /*shift*/, const Viewport& viewport, const Camera& earlier,
                const Camera& now) override {
    advance_frame(clamp_, viewport.nits, reproject(last_, earlier, now, viewport.pixels), lit);
    last_ = lit.cropped(lit.rect());
    return lit;
  }

 private:
  Clamp clamp_;
  Image last_;
};

class ClampFilter : public TemporalFilter {
 public:
  explicit ClampFilter(const Clamp& clamp) : clamp_(clamp) {}

  Rect reach(const Viewport& viewport) const override { return viewport.pixels.grown(Clamp::kReach); }

  void settle(const LitCycle& cycle, const Viewport& viewport, const FrameVisitor& show) const override {
    if (cycle.frames.size() == 1 && clamp_.rule->holds_centre && !viewport.keeps_codes)
      return show(0, encoded(clamp_, viewport.nits, cycle.frames[0], viewport.pixels), {});
    std::vector<Image> codes;
    for (const Image& frame : cycle.frames) codes.push_back(encoded(clamp_, viewport.nits, frame, reach(viewport)));
    std::vector<Image> history = settle_cycle(clamp_, codes);
    if (!viewport.keeps_codes) codes = std::vector<Image>(codes.size());
    for (size_t frame = 0; frame < codes.size(); ++frame)
      show(frame, std::move(history[frame]), std::move(codes[frame]));
  }

  std::unique_ptr<History> settled_history(const LitCycle& cycle, const Viewport& viewport) const override {
    Image last;
    settle(cycle, viewport, [&](size_t /*frame*/, Image shown, const Image& /*codes*/) { last = std::move(shown); });
    return std::make_unique<ClampHistory>(clamp_, std::move(last));
  }

 private:
  Clamp clamp_;
};

}  // namespace

std::unique_ptr<const TemporalFilter> make_clamp_filter(const Clamp& clamp) {
  return std::make_unique<ClampFilter>(clamp);
}

}  // namespace glint
