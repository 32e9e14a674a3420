#include "sim/pipeline/history.h"

#include <cmath>

#include "sim/texture/resample.h"

namespace glintsim {
namespace {

// Leaves the frame's codes in it, and returns an image for its history.
Image encode(const Temporal& filter, float nits, LitFrame& frame) {
  if (!filter.per_channel) frame.image.keep_luminance();
  frame.image.convert(*filter.space, nits);
  return {frame.image.rect().grown(-Temporal::kReach), filter.channel_count(), *filter.space};
}

struct LimitBatches {
  Batch low;
  Batch high;
};

FilterFrame clamp_run(const Temporal& filter, const Plane& codes, Point at, int count, LimitBatches& limits,
                      Plane& history) {
  std::array<const float*, kMostWindowTaps> taps{};
  std::ranges::transform(filter.window->taps, taps.begin(),
                         [&](Point tap) { return codes.at(at.x + tap.x, at.y + tap.y); });
  filter.rule->limits(filter, std::span(taps).first(filter.window->taps.size()), count,
                      {limits.low.data(), limits.high.data()});
  return {taps[0], limits.low.data(), limits.high.data(), history.at(at.x, at.y)};
}

AxisTaps catmull_rom(int axis, int first, int last, const Camera& earlier, const Camera& now) {
  AxisTaps taps{4};
  for (int pixel = first; pixel < last; ++pixel) {
    const double at = now.reproject(axis, pixel + 0.5, earlier) - 0.5;
    const int whole = static_cast<int>(std::floor(at));
    const double t = at - whole;
    const double rest = 1 - t;
    taps.add(whole - 1, -0.5 * t * rest * rest);
    taps.add(whole, 1 + t * t * (1.5 * t - 2.5));
    taps.add(whole + 1, 1 + rest * rest * (1.5 * rest - 2.5));
    taps.add(whole + 2, -0.5 * rest * t * t);
  }
  return taps;
}

}  // namespace

void settle_cycle(const Profile& profile, std::span<LitFrame> cycle) {
  if (!profile.temporal) return;
  const Temporal& filter = *profile.temporal;
  std::vector<Image> history;
  for (LitFrame& frame : cycle) history.push_back(encode(filter, profile.nits, frame));
  std::vector<LimitBatches> limits(cycle.size());
  std::vector<FilterFrame> frames(cycle.size());
  for (int c = 0; c < filter.channel_count(); ++c) {
    for_each_run(history[0].rect(), [&](int x, int y, int count) {
      for (size_t f = 0; f < cycle.size(); ++f) {
        frames[f] = clamp_run(filter, cycle[f].image.channels[c], {x, y}, count, limits[f], history[f].channels[c]);
      }
      settle_history(filter, frames, count);
    });
  }
  for (size_t f = 0; f < cycle.size(); ++f) cycle[f].image = std::move(history[f]);
}

void advance_frame(const Profile& profile, const Image& reprojected, LitFrame& frame) {
  if (!profile.temporal) return;
  const Temporal& filter = *profile.temporal;
  Image history = encode(filter, profile.nits, frame);
  LimitBatches limits;
  for (int c = 0; c < filter.channel_count(); ++c) {
    for_each_run(history.rect(), [&](int x, int y, int count) {
      advance_history(filter, reprojected.channels[c].at(x, y),
                      clamp_run(filter, frame.image.channels[c], {x, y}, count, limits, history.channels[c]), count);
    });
  }
  frame.image = std::move(history);
}

Image reproject(const Image& history, const Camera& earlier, const Camera& now, const Rect& rect) {
  const AxisTaps across = catmull_rom(0, rect.x0, rect.x1, earlier, now);
  const AxisTaps down = catmull_rom(1, rect.y0, rect.y1, earlier, now);
  Image moved(rect, history.channel_count(), *history.space);
  for (int c = 0; c < history.channel_count(); ++c) {
    moved.channels[c].fill(rect, 0);
    add_filtered(history.channels[c], across, down, rect, moved.channels[c]);
  }
  return moved;
}

Rect history_needed(const Camera& earlier, const Camera& now, const Rect& rect) {
  const AxisTaps across = catmull_rom(0, rect.x0, rect.x1, earlier, now);
  const AxisTaps down = catmull_rom(1, rect.y0, rect.y1, earlier, now);
  return {across.sources.front(), down.sources.front(), across.sources.back() + 1, down.sources.back() + 1};
}

void show(const Shot& shot, const GBuffer& gbuffer, const Light& light, LitFrame& frame) {
  apply_stages(shot, ImageStage::When::kAfterFilter, gbuffer, light, frame);
  frame.image.convert(linear_space(), shot.profile.nits);
}

std::vector<LitFrame> light_cycle(const Shot& shot, std::span<const GBuffer> cycle, const Light& light,
                                  const Rect& rect) {
  std::vector<LitFrame> frames;
  for (const GBuffer& gbuffer : cycle) {
    frames.push_back(light_frame(shot, gbuffer, light, rect.grown(shot.profile.filter_reach())));
  }
  return frames;
}

void show_cycle(const Shot& shot, std::span<const GBuffer> cycle, const Light& light, std::span<LitFrame> frames) {
  settle_cycle(shot.profile, frames);
  for (size_t f = 0; f < frames.size(); ++f) show(shot, cycle[f], light, frames[f]);
}

}  // namespace glintsim
