// Shimmer: how uneven a fine grain looks, and how wide its sheen is. Each metric has its own lights.
#include <cmath>

#include "sim/metrics/metrics.h"
#include "sim/metrics/still_image.h"
#include "sim/pipeline/lit_frame.h"
#include "sim/support/error.h"
#include "sim/texture/median.h"

namespace glintsim {
namespace {

constexpr Direction kNearMirror = {8, 0};
constexpr Direction kOblique = {35, 30};
constexpr Direction kObliqueMoved = {35, 40};
constexpr double kPinpointTimesMean = 3;

double variation(const StillImage& image, const Plane& luminance) {
  const double mean = image.mean(luminance);
  const double variance = image.mean([&](int x, int y) { return std::pow(luminance(x, y) - mean, 2); });
  return share_of(std::sqrt(variance), mean);
}

double measure_one(const StillImage& image, const std::string& name) {
  if (name == "speckle") return variation(image, image.before(kNearMirror));
  if (name == "speckle_after") return variation(image, mean_of(image.after(kNearMirror)));
  if (name == "pinpoints_pct") {
    const std::vector<Plane> shown = image.after(kOblique);
    double sum = 0;
    for (const Plane& frame : shown) sum += image.mean(frame);
    return image.pct_above(shown, kPinpointTimesMean * sum / static_cast<double>(shown.size()));
  }
  if (name == "grain_twinkle") {
    const Plane first = image.before(kOblique);
    const Plane moved = image.before(kObliqueMoved);
    return share_of(image.mean([&](int x, int y) { return std::abs(moved(x, y) - first(x, y)); }), image.mean(first));
  }
  const int off_normal_deg = number_after("sheen_", name);
  if (off_normal_deg > 90) throw InputError("{}: the light's angle must be from 0 to 90", name);
  return image.mean(image.before({static_cast<double>(off_normal_deg), 0}));
}

void measure_grain(const Shot& shot, MetricNames names, Figures& figures) {
  const StillImage image(shot);
  for (const std::string& name : names) figures[name] = measure_one(image, name);
}

constexpr std::array<std::string_view, 5> kNames = {"speckle", "speckle_after", "pinpoints_pct", "grain_twinkle",
                                                    "sheen_N"};

}  // namespace

extern const MetricFamily kGrainMetrics = {kNames, measure_grain, plan_whole_image};

}  // namespace glintsim
