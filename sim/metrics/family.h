// A family measures several metrics at once, because they share work. These ask for pictures under lights of their own,
// or in motion. Those that read the scene's still pictures are meters, which metrics.cpp feeds.
#pragma once

#include "sim/metrics/metrics.h"

namespace glint {

struct MetricFamily {
  // A name that ends in _N stands for any with a whole number there.
  std::span<const std::string_view> names;
  // Sets at least the figures named. A share of nothing is 0.
  void (*measure)(const Renderer& renderer, MetricNames names, Figures& figures) = nullptr;
  // What it reads, if that is more than the camera's still pixels.
  void (*add_needs)(const Renderer& renderer, TexelNeeds& needs) = nullptr;
};

bool wants(MetricNames names, std::string_view name);
// The N of a name that is `prefix` and a number, or −1.
int number_after(std::string_view prefix, std::string_view name);
// A region with no pixel has no share to report.
void require_pixels(const Renderer& renderer, size_t count);

}  // namespace glint
