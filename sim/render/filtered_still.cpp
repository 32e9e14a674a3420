#include "sim/render/filtered_still.h"

#include "sim/core/parallel.h"
#include "sim/render/skip/search.h"
#include "sim/render/sparkle_tally.h"
#include "sim/texture/plane_map.h"

namespace glint {
namespace {

Image surface_picture(const GBuffer& gbuffer, Stage stage, const Rect& rect) {
  const int first = stage == Stage::kNormal      ? kSurfaceX
                    : stage == Stage::kAlbedo    ? kAlbedo
                    : stage == Stage::kRoughness ? kSurfaceRoughness
                                                 : kSurfaceMetalness;
  const float scale = stage == Stage::kNormal ? 0.5F : 1;
  Image image({}, stage == Stage::kNormal || stage == Stage::kAlbedo ? 3 : 1);
  for (int c = 0; c < image.channel_count(); ++c) {
    image.channels[c] =
        map_planes(rect, [&](float value) { return value * scale + (1 - scale); }, gbuffer.planes[first + c]);
  }
  return image;
}

class FilteredStill : public Still {
 public:
  FilteredStill(const Stages& stages, const Rect& pixels, HighlightSource highlights)
      : stages_(stages), rect_(pixels), cycle_(stages.surface_cycle(pixels)), highlights_(std::move(highlights)) {}

  const Rect& rect() const override { return rect_; }

  void render(const Light& light, Stage stage, Frames frames, const FrameVisitor& visit) const override {
    if (stage == Stage::kShown) {
      return stages_.run_cycle(cycle_, light, rect_, [&](CycleFrame& frame) {
        if (frames == Frames::kLast && frame.index + 1 < stages_.frame_count()) return;
        frame.shown.convert(linear_space(), stages_.shot().profile.nits);
        visit(frame.index, frame.shown);
      });
    }
    for (size_t frame = frames == Frames::kLast ? cycle_.size() - 1 : 0; frame < cycle_.size(); ++frame) {
      const Rect rect = stages_.rendered(rect_);
      const auto shade = [&] {
        const LightPass pass = stages_.light(cycle_[frame], light);
        return stage == Stage::kLit
                   ? stages_.lit(pass, frame, rect)
                   : pass.shade(rect, stage == Stage::kDiffuse ? LightPart::kDiffuse : LightPart::kSpecular);
      };
      Image spare;
      visit(frame, stages_.displayed(stage >= Stage::kNormal ? surface_picture(cycle_[frame], stage, rect) : shade(),
                                     rect_, spare));
    }
  }

  size_t find_sparkles(std::span<const Light> lights, const SparkleSink& take) const override {
    const ThresholdMap thresholds(highlights_(), rect_);
    const auto search_densely = [&](const Rect& rect, size_t light, const SparkleSink& sink) {
      SparkleTally tally(thresholds.under(lights[light]), stages_.shot().profile.nits, rect, stages_.frame_count());
      stages_.run_cycle(cycle_, lights[light], rect, [&](const CycleFrame& frame) {
        Image spare;
        tally.add_before(stages_.displayed(frame.lit, frame.part, spare), frame.part);
        tally.add_shown(frame.index, frame.shown);
      });
      tally.hand_over(light, sink);
    };
    // Skipping knows one threshold, so a light that makes a highlight goes the dense way.
    const bool bounded = stages_.emission() == Emission::kLights && can_skip(stages_.shot());
    std::vector<size_t> skipped;
    std::vector<Rect> left(lights.size(), rect_);
    for (size_t light = 0; bounded && light < lights.size(); ++light) {
      if (thresholds.is_plain_under(lights[light])) skipped.push_back(light);
    }
    const int first_left = search_by_skipping({stages_, cycle_, rect_, lights, skipped}, search_densely, take);
    for (const size_t light : skipped) left[light].y0 = first_left;
    if (!std::ranges::all_of(left, &Rect::empty)) {
      parallel_for(lights.size(), [&](size_t light) {
        if (!left[light].empty()) search_densely(left[light], light, take);
      });
    }
    return rect_.rows(rect_.y0, first_left).area();
  }

 private:
  const Stages& stages_;
  Rect rect_;
  std::vector<GBuffer> cycle_;
  HighlightSource highlights_;
};

}  // namespace

std::unique_ptr<Still> filtered_still(const Stages& stages, const Rect& pixels, HighlightSource highlights) {
  return std::make_unique<FilteredStill>(stages, pixels, std::move(highlights));
}

}  // namespace glint
