#include "sim/temporal/clamp/history.h"

#include <cmath>

#include "sim/texture/resample.h"

namespace glint {
namespace {

AxisTaps catmull_rom(int axis, int first, int last, const Camera& earlier, const Camera& now) {
  std::vector<double> places;
  for (int pixel = first; pixel < last; ++pixel) places.push_back(now.reproject(axis, pixel + 0.5, earlier) - 0.5);
  // Along an axis that does not move, three of the taps weigh nothing. They would widen each earlier frame.
  const bool lands_on_pixels = std::ranges::all_of(places, [](double at) { return at == std::floor(at); });
  AxisTaps taps{lands_on_pixels ? 1 : 4};
  for (const double at : places) {
    const int whole = static_cast<int>(std::floor(at));
    if (lands_on_pixels) {
      taps.add(whole, 1);
      continue;
    }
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

FilterFrame clamp_run(const Clamp& filter, const Plane& codes, Point at, int count, LimitBatches& limits) {
  const float* centre = codes.at(at.x, at.y);
  std::array<const float*, kMostWindowTaps> taps;
  std::ranges::transform(filter.window->taps, taps.begin(),
                         [centre, stride = codes.stride()](Point tap) { return centre + tap.y * stride + tap.x; });
  filter.rule->limits(filter, std::span(taps).first(filter.window->taps.size()), count,
                      {limits.low.data(), limits.high.data()});
  return {centre, limits.low.data(), limits.high.data(), nullptr};
}

Image encoded(const Clamp& filter, float nits, const Image& lit, const Rect& rect) {
  Image codes(rect, filter.channel_count(), *filter.space);
  for (int y = rect.y0; y < rect.y1; ++y) {
    RgbIn linear = lit.in(rect.x0, y);
    const RgbOut out = codes.out(rect.x0, y);
    if (!filter.per_channel) {
      find_luminance(linear, rect.width(), out[0]);
      linear[0] = out[0];
    }
    for (int c = 0; c < filter.channel_count(); ++c) {
      lit.channels[c].prefetch(rect.x0, y + 1, rect.width());
      filter.space->encode(nits, linear[c], rect.width(), out[c]);
    }
  }
  return codes;
}

std::vector<Image> settle_cycle(const Clamp& filter, std::span<const Image> cycle) {
  const Rect rect = cycle[0].rect().grown(-Clamp::kReach);
  std::vector<Image> history(cycle.size());
  for (Image& frame : history) frame = {rect, filter.channel_count(), *filter.space};
  std::vector<LimitBatches> limits(cycle.size());
  std::vector<FilterFrame> frames(cycle.size());
  for (int c = 0; c < filter.channel_count(); ++c) {
    for_each_run(rect, [&](int x, int y, int count) {
      for (size_t f = 0; f < cycle.size(); ++f) {
        frames[f] = clamp_run(filter, cycle[f].channels[c], {x, y}, count, limits[f]);
        frames[f].history = history[f].channels[c].at(x, y);
      }
      settle_history(filter, frames, count);
    });
  }
  return history;
}

void advance_frame(const Clamp& filter, float nits, const Image& reprojected, Image& frame) {
  frame = encoded(filter, nits, frame, frame.rect());
  Image history(frame.rect().grown(-Clamp::kReach), filter.channel_count(), *filter.space);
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
