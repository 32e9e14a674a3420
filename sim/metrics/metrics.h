// The table of metrics. A family measures several at once, because they share work.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/pipeline/shot.h"

namespace glintsim {

using MetricNames = std::span<const std::string>;
using Figures = std::map<std::string, double, std::less<>>;

struct MetricFamily {
  // A name that ends in _N stands for any with a whole number there.
  std::span<const std::string_view> names;
  // Sets at least the figures named. A share of nothing is 0.
  void (*measure)(const Shot& shot, MetricNames names, Figures& figures);
  // Before baking: adds the texels that it will read, and returns the working memory that one thread needs, in bytes.
  size_t (*plan)(const Shot& shot, TexelNeeds& needs);
};

// The name as results spell it; an InputError if there is no such metric.
std::string canonical_metric(std::string_view name);

Figures measure(const Shot& shot, MetricNames names);
size_t plan_measurement(const Shot& shot, MetricNames names, TexelNeeds& needs);

// For families to use.
size_t plan_tiles(const Shot& shot, TexelNeeds& needs);
size_t plan_whole_image(const Shot& shot, TexelNeeds& needs);
bool wants(MetricNames names, std::string_view name);
// The N of a name that is `prefix` and a number, or −1.
int number_after(std::string_view prefix, std::string_view name);
// A region with no pixel has no share to report.
void require_pixels(const Shot& shot, size_t count);

}  // namespace glintsim
