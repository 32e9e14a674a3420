#include "bake/fit/loss.h"

#include <cmath>
#include <numeric>

#include "sim/shading/appearance.h"

namespace glint {
namespace {

// Against the grain's error, which has a weight of 1. All are in just noticeable differences.
constexpr float kPixelWeight = 0.2F;
constexpr float kBlurredWeight = 0.1F;
constexpr float kMeanWeight = 1.3F;
constexpr float kSparkleWeight = 130;

constexpr float kMostPixelError = 40;
constexpr float kUnguidedShare = 0.35F;  // of the push, where the truth is dark

// Writes `function(inputs...)` over a plane, which may be one of them.
template <class Function, class... Planes>
void assign(Plane& plane, const Function& function, const Planes&... inputs) {
  const Rect rect = plane.rect();
  const auto assign_row = [&, width = rect.width()](float* out, const auto*... in) {
#pragma GCC ivdep
    for (int i = 0; i < width; ++i) out[i] = function(in[i]...);
  };
  for (int y = rect.y0; y < rect.y1; ++y) assign_row(plane.row(y), inputs.at(rect.x0, y)...);
}

// One channel of one picture: as it is, and after each blur.
struct Blurs : std::array<Plane, kBandCount + 1> {
  explicit Blurs(Plane plane) {
    front() = std::move(plane);
    for (int band = 0; band < kBandCount; ++band) (*this)[band + 1] = blur_for_band((*this)[band], band);
  }
};

// The bins of one band's values, over all of the pictures.
struct Binned {
  Buffer<int32_t> bins;
  std::array<uint32_t, kDetailBins> counts{};

  Binned(std::span<const Blurs> pictures, int band)
      : bins(pictures.size() * pictures[0][0].rect().area() + kMostLanes) {
    const Rect rect = pictures[0][0].rect();
    int32_t* next = bins.data();
    for (const Blurs& blurs : pictures) {
      for (int y = rect.y0; y < rect.y1; ++y, next += rect.width())
        find_detail_bins(blurs[band].row(y), blurs[band + 1].row(y), rect.width(), next);
    }
    for (const int32_t* bin = bins.data(); bin < next; ++bin) ++counts[*bin];
  }
};

// For each bin: its value, less the mean of the truth's values of the same ranks.
std::array<float, kDetailBins> rank_errors(const Binned& own, const Binned& truth) {
  std::array<float, kDetailBins> errors{};
  match_ranks<uint32_t>(own.counts, truth.counts, [&](int bin, int other, uint32_t count) {
    errors[bin] +=
        (detail_at(bin) - detail_at(other)) * static_cast<float>(count) / static_cast<float>(own.counts[bin]);
  });
  return errors;
}

// Of one channel, for each picture.
std::vector<Plane> channel_gradient(std::span<const Blurs> own, std::span<const Blurs> truth) {
  const Rect rect = own[0][0].rect();
  std::vector<Plane> gradients;
  for (size_t i = 0; i < own.size(); ++i) {
    double gap = 0;
    for (int y = rect.y0; y < rect.y1; ++y)
      gap += sum_values(own[i][0].row(y), rect.width()) - sum_values(truth[i][0].row(y), rect.width());
    const auto mean_gap = static_cast<float>(gap / static_cast<double>(rect.area()));
    assign(
        gradients.emplace_back(rect),
        [=](float blurred, float wanted) { return kBlurredWeight * (blurred - wanted) + kMeanWeight * mean_gap; },
        own[i].back(), truth[i].back());
  }
  // A band is one blur less the next, and a blur is its own transpose, edges aside.
  Plane by_band(rect);
  for (int band = kBandCount - 1; band >= 0; --band) {
    const Binned binned(own, band);
    const std::array<float, kDetailBins> errors = rank_errors(binned, Binned(truth, band));
    const int32_t* bin = binned.bins.data();
    for (Plane& gradient : gradients) {
      for (int y = rect.y0; y < rect.y1; ++y, bin += rect.width())
        std::transform(bin, bin + rect.width(), by_band.row(y), [&](int32_t at) { return errors[at]; });
      assign(gradient, std::minus(), gradient, by_band);
      assign(gradient, std::plus(), blur_for_band(gradient, band), by_band);
    }
  }
  for (size_t i = 0; i < own.size(); ++i) {
    // Like the distance itself, it grows no further for large errors: a sparkle out of place is no worse than none.
    const auto add_pixel_error = [](float sum, float value, float wanted) {
      return sum + kPixelWeight * std::min(kMostPixelError, std::max(-kMostPixelError, value - wanted));
    };
    assign(gradients[i], add_pixel_error, gradients[i], own[i][0], truth[i][0]);
  }
  return gradients;
}

// Pixels near the threshold are drawn over it, most of all where the truth is bright.
void add_sparkle_gradient(const LossTerms& terms, const Image& picture, const Image& truth, Plane& by_intensity,
                          SparkleCounts& counts) {
  const Rect rect = picture.rect();
  const Plane own = picture.luminance();
  const Plane wanted = truth.cropped(rect).luminance();
  const float threshold = terms.threshold;
  for (int y = rect.y0; y < rect.y1; ++y) {
    const auto passes = [&](float luminance) { return luminance > threshold; };
    counts.own += static_cast<double>(std::count_if(own.row(y), own.row(y) + rect.width(), passes));
    counts.truth += static_cast<double>(std::count_if(wanted.row(y), wanted.row(y) + rect.width(), passes));
  }
  const auto add_push = [&, gain = 4 * kSparkleWeight * terms.sparkle_push](float sum, float luminance,
                                                                            float true_luminance) {
    const auto squared = [](float x) { return x * x; };
    const float ratio2 = squared(luminance / threshold);
    const float nearness = ratio2 * ratio2 / squared(1 + ratio2 * ratio2);
    const float guide = squared(true_luminance) / (squared(true_luminance) + squared(threshold / 2));
    return sum - gain * (kUnguidedShare * nearness + guide * ratio2 / squared(1 + ratio2) / (1 + ratio2));
  };
  assign(by_intensity, add_push, by_intensity, own, wanted);
}

}  // namespace

std::vector<Image> loss_gradient(const LossTerms& terms, std::span<const Image> pictures, std::span<const Image> truths,
                                 SparkleCounts& counts) {
  const Rect rect = pictures[0].rect();
  std::vector<Image> own;
  std::vector<Image> wanted;
  for (size_t i = 0; i < pictures.size(); ++i) {
    own.push_back(to_itp(pictures[i], rect, terms.nits));
    wanted.push_back(to_itp(truths[i], rect, terms.nits));
  }
  std::vector<Image> gradients(pictures.size());
  for (int c = 0; c < 3; ++c) {
    std::vector<Blurs> own_blurs;
    std::vector<Blurs> wanted_blurs;
    for (size_t i = 0; i < pictures.size(); ++i) {
      own_blurs.emplace_back(std::move(own[i].channels[c]));
      wanted_blurs.emplace_back(std::move(wanted[i].channels[c]));
    }
    std::vector<Plane> planes = channel_gradient(own_blurs, wanted_blurs);
    for (size_t i = 0; i < planes.size(); ++i) gradients[i].channels.push_back(std::move(planes[i]));
  }
  for (size_t i = 0; i < pictures.size(); ++i)
    add_sparkle_gradient(terms, pictures[i], truths[i], gradients[i].channels[0], counts);
  return gradients;
}

}  // namespace glint
