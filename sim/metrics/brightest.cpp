#include "sim/metrics/brightest.h"

#include <numeric>

namespace glint {

void Brightest::see(const Plane& intensity, const MeasuredPixels& pixels) {
  const std::scoped_lock lock(adding_);
  pixels.for_each_run([&](int x, int y, int count) {
    std::copy_if(intensity.at(x, y), intensity.at(x, y) + count, std::back_inserter(values_),
                 [floor = floor_](float value) { return value > floor; });
    if (values_.size() < 2 * wanted_) return;
    std::ranges::nth_element(values_, values_.begin() + static_cast<ptrdiff_t>(wanted_) - 1, std::greater());
    values_.resize(wanted_);
    floor_ = values_.back();
  });
}

double Brightest::mean(size_t pixel_count) {
  std::ranges::sort(values_, std::greater());
  const std::span top = std::span(values_).first(std::min(values_.size(), peak_pixel_count(pixel_count)));
  return std::accumulate(top.begin(), top.end(), 0.0) / static_cast<double>(top.size());
}

}  // namespace glint
