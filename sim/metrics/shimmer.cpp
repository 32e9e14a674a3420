// Shimmer: how uneven a fine grain looks, and how wide its sheen is. Each metric has its own lights.
#include <cmath>

#include "sim/core/error.h"
#include "sim/metrics/whole_picture.h"
#include "sim/texture/median.h"

namespace glint {
namespace {

constexpr Direction kNearMirror = {8, 0};
constexpr Direction kOblique = {35, 30};
constexpr Direction kObliqueMoved = {35, 40};
constexpr double kPinpointTimesMean = 3;

double variation(const WholePicture& image, const Plane& luminance) {
  const double mean = image.mean(luminance);
  const double variance = image.mean([&](int x, int y) { return std::pow(luminance(x, y) - mean, 2); });
  return share_of(std::sqrt(variance), mean);
}

double measure_one(const WholePicture& image, const std::string& name) {
  if (name == "speckle") return variation(image, image.averaged(kNearMirror, Stage::kLit));
  if (name == "speckle_after") return variation(image, image.averaged(kNearMirror, Stage::kShown));
  if (name == "pinpoints_pct") {
    return image.pct_above(kOblique, kPinpointTimesMean * image.mean(image.averaged(kOblique, Stage::kShown)));
  }
  if (name == "grain_twinkle") {
    const Plane first = image.averaged(kOblique, Stage::kLit);
    const Plane moved = image.averaged(kObliqueMoved, Stage::kLit);
    return share_of(image.mean([&](int x, int y) { return std::abs(moved(x, y) - first(x, y)); }), image.mean(first));
  }
  const int off_normal_deg = number_after("sheen_", name);
  if (off_normal_deg > 90) throw InputError("{}: the light's angle must be from 0 to 90", name);
  return image.mean(image.averaged({static_cast<double>(off_normal_deg), 0}, Stage::kLit));
}

void measure_shimmer(const Renderer& renderer, MetricNames names, Figures& figures) {
  const WholePicture image(renderer);
  for (const std::string& name : names) figures[name] = measure_one(image, name);
}

}  // namespace

extern const MetricPass kShimmerPass = {measure_shimmer};

}  // namespace glint
