// Pictures in, numbers out. A metric does not know how its pictures were made.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/render/renderer.h"

namespace glint {

using MetricNames = std::span<const std::string>;
// A figure that has no meaning, such as a share of no sparkle kept, is not a number.
using Figures = std::map<std::string, double, std::less<>>;

// These count a bake's flakes and need no picture, so `measure` leaves them to its caller.
constexpr std::string_view kCatalogueFlakes = "catalogue_flakes";
constexpr std::string_view kDrawnFlakes = "drawn_flakes";

// The name as results spell it; an InputError if there is no such metric.
std::string canonical_metric(std::string_view name);

bool needs_truth(MetricNames names);

// Before baking: adds the texels that measuring will read. Its truth needs the same call, if any name needs that.
void add_needs(const Renderer& renderer, MetricNames names, TexelNeeds& needs);

// Renderers of one source at one scale, and the truth of that source there. It may be one of them.
struct Comparands {
  std::vector<const Renderer*> renderers;
  const Renderer* truth = nullptr;
};

// For each renderer of each group. The groups differ in scale only, so the truth is lit once for all.
std::vector<std::vector<Figures>> measure(std::span<const Comparands> groups, MetricNames names);

// For names that need no truth.
Figures measure(const Renderer& renderer, MetricNames names);

}  // namespace glint
