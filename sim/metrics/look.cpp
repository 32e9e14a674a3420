#include "sim/metrics/look.h"

#include <cmath>

#include "sim/shading/agx.h"
#include "sim/shading/appearance.h"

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

void count_plane_details(const Plane& plane, const MeasuredPixels& measured, std::span<uint32_t> counts) {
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

int look_reach(unsigned reads) {
  return std::max(has(reads, kColours) ? kBandsReach : 0, has(reads, kFlip) ? kFlipReach : 0);
}

Appearance::Appearance(const Image& picture, float nits, unsigned reads) {
  if (has(reads, kColours | kPeak)) colours = to_itp(picture, picture.rect(), nits);
  if (has(reads, kFlip)) flip.emplace(agx(picture));
}

LookMeter::LookMeter(unsigned reads, size_t tile_count, size_t most_pixels)
    : reads_(reads), tile_count_(tile_count), most_pixels_(most_pixels), details_(kBandCount * 3 * kDetailBins) {}

void LookMeter::start_pass(size_t light_count) {
  sums_.assign(light_count * tile_count_, {});
  brightest_.clear();
  while (brightest_.size() < light_count) brightest_.emplace_back(most_pixels_);
}

void LookMeter::count_details(const Image& colours, const MeasuredPixels& judged) {
  constexpr size_t kPerChannel = size_t{kBandCount} * kDetailBins;
  Buffer<uint32_t> counts(details_.size());
  for (int c = 0; c < 3; ++c)
    count_plane_details(colours.channels[c], judged, std::span(counts).subspan(c * kPerChannel));
  const std::scoped_lock lock(adding_);
  std::ranges::transform(details_, counts, details_.begin(), std::plus());
}

void LookMeter::see(size_t tile, size_t light, const Appearance& own, const Appearance& truth,
                    const MeasuredPixels& judged) {
  Sums& sums = sums_[light * tile_count_ + tile];
  const auto total = [&](const Plane& plane) {
    double sum = 0;
    judged.for_each_run([&](int x, int y, int count) { sum += sum_values(plane.at(x, y), count); });
    return sum;
  };
  if (has(reads_, kPeak)) {
    brightest_[light].see(own.colours.channels[0], judged);
    sums.intensity = total(own.colours.channels[0]);
  }
  if (has(reads_, kColours)) count_details(own.colours, judged);
  if (&own == &truth) return;
  if (own.flip && truth.flip) sums.flip = total(flip_errors(*own.flip, *truth.flip));
  if (!has(reads_, kColours)) return;
  for (int c = 0; c < 3; ++c) sums.difference[c] = total(own.colours.channels[c]) - total(truth.colours.channels[c]);
  judged.for_each_run([&](int x, int y, int count) {
    sums.distance += sum_distances(own.colours.in(x, y), truth.colours.in(x, y), count);
  });
}

void LookMeter::end_pass(size_t pixel_count) {
  for (size_t light = 0; light < brightest_.size(); ++light) {
    Sums whole;
    for (const Sums& tile : std::span(sums_).subspan(light * tile_count_, tile_count_)) {
      for (int c = 0; c < 3; ++c) whole.difference[c] += tile.difference[c];
      whole.distance += tile.distance;
      whole.intensity += tile.intensity;
      whole.flip += tile.flip;
    }
    colour_distance_ += std::hypot(whole.difference[0], whole.difference[1], whole.difference[2]);
    pixel_distance_ += whole.distance;
    flip_ += whole.flip;
    if (has(reads_, kPeak))
      peak_ += brightest_[light].mean(pixel_count) - whole.intensity / static_cast<double>(pixel_count);
  }
}

double LookMeter::grain_error_pct(const LookMeter& truth, double samples) const {
  double error2 = 0;
  double energy = 0;
  for (size_t first = 0; first < details_.size(); first += kDetailBins) {
    const auto wanted = std::span(truth.details_).subspan(first, kDetailBins);
    error2 += sorted_distance2(std::span(details_).subspan(first, kDetailBins), wanted);
    for (int bin = 0; bin < kDetailBins; ++bin)
      energy += static_cast<double>(wanted[bin]) * std::pow(detail_at(bin), 2);
  }
  // A truth with no grain counts as one just noticeable difference in each band.
  return 100 * std::sqrt(error2 / std::max(energy, kBandCount * samples));
}

void LookMeter::read(const LookMeter& truth, size_t pixel_count, size_t light_count, Figures& figures) const {
  const auto samples = static_cast<double>(pixel_count * light_count);
  const auto pictures = static_cast<double>(light_count);
  // One just noticeable difference is added to each, so that a smooth picture keeps all of a smooth truth.
  if (has(reads_, kPeak)) figures["peak_kept_pct"] = 100 * ((1 + peak_ / pictures) / (1 + truth.peak_ / pictures));
  if (has(reads_, kFlip)) figures["flip_error"] = flip_ / samples;
  if (!has(reads_, kColours)) return;
  figures["grain_error_pct"] = grain_error_pct(truth, samples);
  figures["colour_error"] = colour_distance_ / samples;
  figures["pixel_error"] = pixel_distance_ / samples;
}

}  // namespace glint
