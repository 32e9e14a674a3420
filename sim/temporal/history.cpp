#include "sim/temporal/history.h"

#include <cmath>

#include "sim/texture/resample.h"

namespace glint {
namespace {

// Leaves the frame's codes in it, and returns an image for its history.
Image encode(const Temporal& filter, float nits, Image& frame) {
  if (!filter.per_channel) frame.keep_luminance();
  frame.convert(*filter.space, nits);
  return {frame.rect().grown(-Temporal::kReach), filter.channel_count(), *filter.space};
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

FilterFrame clamp_run(const Temporal& filter, const Plane& codes, Point at, int count, LimitBatches& limits) {
  std::array<const float*, kMostWindowTaps> taps{};
  std::ranges::transform(filter.window->taps, taps.begin(),
                         [&](Point tap) { return codes.at(at.x + tap.x, at.y + tap.y); });
  filter.rule->limits(filter, std::span(taps).first(filter.window->taps.size()), count,
                      {limits.low.data(), limits.high.data()});
  return {taps[0], limits.low.data(), limits.high.data(), nullptr};
}

std::vector<Image> settle_cycle(const Temporal& filter, float nits, std::span<Image> cycle) {
  std::vector<Image> history;
  for (Image& frame : cycle) history.push_back(encode(filter, nits, frame));
  std::vector<LimitBatches> limits(cycle.size());
  std::vector<FilterFrame> frames(cycle.size());
  for (int c = 0; c < filter.channel_count(); ++c) {
    for_each_run(history[0].rect(), [&](int x, int y, int count) {
      for (size_t f = 0; f < cycle.size(); ++f) {
        frames[f] = clamp_run(filter, cycle[f].channels[c], {x, y}, count, limits[f]);
        frames[f].history = history[f].channels[c].at(x, y);
      }
      settle_history(filter, frames, count);
    });
  }
  return history;
}

void advance_frame(const Temporal& filter, float nits, const Image& reprojected, Image& frame) {
  Image history = encode(filter, nits, frame);
  LimitBatches limits;
  for (int c = 0; c < filter.channel_count(); ++c) {
    for_each_run(history.rect(), [&](int x, int y, int count) {
      FilterFrame run = clamp_run(filter, frame.channels[c], {x, y}, count, limits);
      run.history = history.channels[c].at(x, y);
      advance_history(filter, reprojected.channels[c].at(x, y), run, count);
    });
  }
  frame = std::move(history);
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

}  // namespace glint
