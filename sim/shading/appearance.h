// How a picture appears: its colours in ITU-R BT.2124's I, T and P, and its detail in three bands.
#pragma once

#include "sim/shading/image.h"
#include "sim/texture/colour.h"

namespace glint {

using Matrix3 = std::array<Rgb, 3>;

Matrix3 product(const Matrix3& left, const Matrix3& right);
Matrix3 inverse(const Matrix3& matrix);

// Rec. 709 to BT.2100's L, M and S, by way of BT.2087.
Matrix3 rgb_to_lms();
// From their PQ codes, scaled so that a distance of 1 is just noticeable.
Matrix3 lms_to_itp();

// May work in place.
void mix_channels(const Matrix3& matrix, const Image& from, const Rect& part, Image& to);

// Of `part` of a linear image.
Image to_itp(const Image& linear, const Rect& part, float nits);

// Each band is what the next of three ever wider [1 2 1] blurs takes away, with edges repeated.
constexpr int kBandCount = 3;
constexpr int kBandsReach = 1 + 2 + 4;
Plane blur_for_band(const Plane& plane, int band);

// A band's values are counted in bins that are 1/64 wide near 0, and 1/64 of their value far from it.
constexpr int kDetailBins = 2 * 64 * 10;
void find_detail_bins(const float* sharp, const float* blurred, int count, int32_t* bins);
// Of the middle of a bin.
inline float detail_at(int bin) {
  const int size = bin < kDetailBins / 2 ? kDetailBins / 2 - 1 - bin : bin - kDetailBins / 2;
  const float middle = static_cast<float>((129 + 2 * (size % 64)) << (size / 64)) / 128 - 1;
  return bin < kDetailBins / 2 ? -middle : middle;
}

// Pairs two histograms of as many values rank by rank: calls `visit(bin, other's bin, how many)`.
template <class Count, class Visit>
void match_ranks(std::span<const Count> first, std::span<const Count> second, const Visit& visit) {
  int other = -1;
  Count unmatched = 0;
  for (int bin = 0; bin < kDetailBins; ++bin) {
    for (Count left = first[bin]; left > 0;) {
      while (unmatched == 0) unmatched = second[++other];
      const Count matched = std::min(left, unmatched);
      visit(bin, other, matched);
      left -= matched;
      unmatched -= matched;
    }
  }
}

// Their sum over a run.
double sum_distances(const RgbIn& first, const RgbIn& second, int count);
double sum_values(const float* values, int count);

}  // namespace glint
