#include "sim/metrics/look.h"

#include <cmath>

namespace glint {
namespace {

// The sum of squared differences between two sets of as many values, each sorted.
double sorted_distance2(std::span<const uint64_t> first, std::span<const uint64_t> second) {
  double sum = 0;
  match_ranks(first, second, [&](int bin, int other, uint64_t count) {
    sum += static_cast<double>(count) * std::pow(detail_at(bin) - detail_at(other), 2);
  });
  return sum;
}

void count_details(const Plane& plane, const MeasuredPixels& measured, std::span<uint32_t> counts) {
  Buffer<int32_t> bins(plane.rect().width() + kMostLanes);
  Plane previous;
  for (int band = 0; band < kBandCount; ++band) {
    const Plane& sharp = band == 0 ? plane : previous;
    Plane blurred = blur_for_band(sharp, band);
    uint32_t* own = &counts[band * kDetailBins];
    measured.for_each_run([&](int x, int y, int count) {
      find_detail_bins(sharp.at(x, y), blurred.at(x, y), count, bins.data());
      for (int i = 0; i < count; ++i) ++own[bins[i]];
    });
    previous = std::move(blurred);
  }
}

}  // namespace

void LookMeter::see(size_t tile, size_t light, const Image& colours, const Image& truth,
                    const MeasuredPixels& measured) {
  constexpr size_t kPerChannel = size_t{kBandCount} * kDetailBins;
  Buffer<uint32_t> counts(details_.size());
  for (int c = 0; c < 3; ++c) count_details(colours.channels[c], measured, std::span(counts).subspan(c * kPerChannel));
  Sums sums;
  measured.for_each_run([&](int x, int y, int count) {
    sums.distance += sum_distances(colours.in(x, y), truth.in(x, y), count);
    for (int c = 0; c < 3; ++c)
      sums.difference[c] +=
          sum_values(colours.channels[c].at(x, y), count) - sum_values(truth.channels[c].at(x, y), count);
  });
  const std::scoped_lock lock(adding_);
  std::ranges::transform(details_, counts, details_.begin(), std::plus());
  by_tile_[tile].resize(std::max(by_tile_[tile].size(), light + 1));
  by_tile_[tile][light] = sums;
}

void LookMeter::end_pass() {
  std::vector<Sums> by_light;
  for (std::vector<Sums>& tile : by_tile_) {
    by_light.resize(std::max(by_light.size(), tile.size()));
    for (size_t light = 0; light < tile.size(); ++light) {
      by_light[light].distance += tile[light].distance;
      for (int c = 0; c < 3; ++c) by_light[light].difference[c] += tile[light].difference[c];
    }
    tile.clear();
  }
  for (const auto& [difference, distance] : by_light) {
    colour_distance_ += std::hypot(difference[0], difference[1], difference[2]);
    pixel_distance_ += distance;
  }
}

void LookMeter::read(const LookMeter& truth, size_t pixel_lights, Figures& figures) const {
  double error2 = 0;
  double energy = 0;
  for (size_t first = 0; first < details_.size(); first += kDetailBins) {
    const auto wanted = std::span(truth.details_).subspan(first, kDetailBins);
    error2 += sorted_distance2(std::span(details_).subspan(first, kDetailBins), wanted);
    for (int bin = 0; bin < kDetailBins; ++bin)
      energy += static_cast<double>(wanted[bin]) * std::pow(detail_at(bin), 2);
  }
  const auto samples = static_cast<double>(pixel_lights);
  // A truth with no grain counts as one just noticeable difference in each band.
  figures["grain_error_pct"] = 100 * std::sqrt(error2 / std::max(energy, kBandCount * samples));
  figures["colour_error"] = colour_distance_ / samples;
  figures["pixel_error"] = pixel_distance_ / samples;
}

}  // namespace glint
