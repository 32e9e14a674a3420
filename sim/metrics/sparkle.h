// How many pixels sparkle, in what groups, and how steadily.
#pragma once

#include <atomic>

#include "sim/metrics/metrics.h"

namespace glint {

class SparkleMeter {
 public:
  // Groups cross tiles, so for them a pass has at most kLightsPerPass lights, whose sparkles are kept until it ends.
  SparkleMeter(const Renderer& renderer, bool counts_groups);

  // From any thread.
  void see(const Still& still, const MeasuredPixels& measured, std::span<const Light> lights);
  void end_pass();

  double share_pct(size_t pixel_lights) const;
  void read(size_t pixel_lights, Figures& figures) const;

 private:
  void add(std::span<const Sparkle> sparkles);

  int frame_count_;
  double pixel_area_mm2_;
  std::atomic<size_t> before_ = 0;  // over lights and frames
  std::atomic<size_t> after_ = 0;
  std::atomic<size_t> sometimes_ = 0;  // over lights
  std::atomic<size_t> always_ = 0;
  std::atomic<size_t> groups_ = 0;
  std::atomic<size_t> grouped_ = 0;
  std::mutex keeping_;
  // By light, in blocks of one size: a list that doubled would leave as much again behind it.
  std::vector<std::vector<Buffer<Sparkle>>> kept_;
};

}  // namespace glint
