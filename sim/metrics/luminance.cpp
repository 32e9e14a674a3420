#include "sim/metrics/luminance.h"

#include "sim/core/parallel.h"

namespace glint {
namespace {

constexpr float kUnitsPerLuminance = 0x1p28F;

}  // namespace

void LuminanceMeter::see(const Still& still, const MeasuredPixels& measured, std::span<const Light> lights) {
  parallel_for(lights.size(), [&](size_t light) {
    const Plane total = still.total_luminance(lights[light], Stage::kLit);
    Sum sum = 0;
    measured.for_each_run([&](int x, int y, int count) {
      int64_t run = 0;
      for (const float value : std::span(total.at(x, y), count))
        run += static_cast<int64_t>(value * kUnitsPerLuminance);
      sum += run;
    });
    const std::scoped_lock lock(adding_);
    sum_ += sum;
  });
}

void LuminanceMeter::read(size_t sample_count, Figures& figures) const {
  figures["mean_luminance"] = static_cast<double>(sum_) / kUnitsPerLuminance / static_cast<double>(sample_count);
}

}  // namespace glint
