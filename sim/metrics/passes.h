// Metrics that need pictures of their own: under other lights, or in motion. Each pass measures several at once.
#pragma once

#include "sim/metrics/metrics.h"

namespace glint {

struct MetricPass {
  // Sets at least the figures named. A share of nothing is 0.
  void (*measure)(const Renderer& renderer, MetricNames names, Figures& figures);
  // What it reads, if that is more than the camera's still pixels.
  void (*add_needs)(const Renderer& renderer, TexelNeeds& needs) = nullptr;
};

extern const MetricPass kTrackingPass;
extern const MetricPass kShimmerPass;
extern const MetricPass kMotionPass;
extern const MetricPass kAccentPass;

bool wants(MetricNames names, std::string_view name);
// The N of a name that is `prefix` and a number, or −1.
int number_after(std::string_view prefix, std::string_view name);
// A region with no pixel has no share to report.
void require_pixels(const Renderer& renderer, size_t count);

}  // namespace glint
