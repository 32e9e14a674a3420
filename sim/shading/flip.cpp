#include "sim/shading/flip.h"

#include <cmath>
#include <numbers>

#include "sim/core/dispatch.h"
#include "sim/shading/appearance.h"
#include "sim/shading/convolve.h"
#include "sim/texture/plane_map.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/flip.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// For bases from 0 up, and exponents from 0 to 2.4.
HWY_INLINE Vec power(Vec base, Vec exponent) {
  return IfThenElseZero(base > splat(0), exp2(log2(Max(base, splat(1e-15F))) * exponent));
}

void decode_srgb(float* values, int count) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec code = saturate(load(values + i));
    const Vec curved = power((code + splat(0.055F)) * splat(1 / 1.055F), splat(2.4F));
    store(IfThenElse(code > splat(0.04045F), curved, code * splat(1 / 12.92F)), values + i);
  }
}

// From linear RGB, in place. Hunt's adjustment makes a dark colour less colourful.
void to_hunt_lab(const Matrix3& to_relative_xyz, const RgbOut& run, int count) {
  constexpr float kKnee = 6.F / 29;
  for (int i = 0; i < count; i += kLanes) {
    const Triple rgb = {saturate(load(run[0] + i)), saturate(load(run[1] + i)), saturate(load(run[2] + i))};
    const auto compressed = [&](const Rgb& row) HWY_ATTR {
      const Vec value = dot(rgb, {splat(row[0]), splat(row[1]), splat(row[2])});
      return IfThenElse(value > splat(kKnee * kKnee * kKnee), power(value, splat(1.F / 3)),
                        MulAdd(value, splat(1 / (3 * kKnee * kKnee)), splat(4.F / 29)));
    };
    const Triple xyz = {compressed(to_relative_xyz[0]), compressed(to_relative_xyz[1]), compressed(to_relative_xyz[2])};
    const Vec lightness = MulAdd(xyz.y, splat(116), splat(-16));
    store(lightness, run[0] + i);
    store(lightness * splat(5) * (xyz.x - xyz.y), run[1] + i);
    store(lightness * splat(2) * (xyz.y - xyz.z), run[2] + i);
  }
}

// HyAB, to the power of 0.7.
void find_colour_distances(const RgbIn& first, const RgbIn& second, int count, float* distances) {
  for (int i = 0; i < count; i += kLanes) {
    const Triple a = load(first.data(), i);
    const Triple b = load(second.data(), i);
    store(power(Abs(a.x - b.x) + Sqrt(square(a.y - b.y) + square(a.z - b.z)), splat(0.7F)), distances + i);
  }
}

// Turns colour distances into errors. The first 40 % of the most distance takes 95 % of the scale.
void find_errors(float most_distance, const float* feature_gaps, int count, float* errors) {
  for (int i = 0; i < count; i += kLanes) {
    const Vec share = load(errors + i) * splat(1 / most_distance);
    const Vec colour =
        saturate(Min(share * splat(0.95F / 0.4F), MulAdd(share - splat(1), splat(0.05F / 0.6F), splat(1))));
    const Vec feature = Sqrt(load(feature_gaps + i) * splat(std::numbers::sqrt2_v<float> / 2));
    store(power(colour, saturate(splat(1) - feature)), errors + i);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(decode_srgb);
HWY_EXPORT(to_hunt_lab);
HWY_EXPORT(find_colour_distances);
HWY_EXPORT(find_errors);

namespace {

using Taps = std::vector<float>;

constexpr double kPixelsPerDegree = 3840 * kPi / 180;  // a 4K screen, seen from its own width away

// To CIE XYZ, with each part divided by white's.
constexpr Matrix3 kToRelativeXyz = [] {
  Matrix3 matrix = {{{0.41238656F, 0.35759149F, 0.18045049F},
                     {0.21263682F, 0.71518298F, 0.07218020F},
                     {0.01933062F, 0.11919716F, 0.95037259F}}};
  for (Rgb& row : matrix) {
    const float white = row[0] + row[1] + row[2];
    for (float& part : row) part /= white;
  }
  return matrix;
}();
// On to lightness, red-green and blue-yellow. The paper's scales drop out, as these are only blurred.
constexpr Matrix3 kToOpponent = {{{0, 1, 0}, {1, -1, 0}, {0, 1, -1}}};

// `shape` takes the distance in standard deviations. The positive taps add up to 1, and any negative ones to −1.
Taps make_taps(double sigma_pixels, int reach, double (*shape)(double)) {
  Taps taps;
  float positive = 0;
  float negative = 0;
  for (int x = -reach; x <= reach; ++x) {
    const double t = x / sigma_pixels;
    const float tap = taps.emplace_back(static_cast<float>(shape(t) * std::exp(-t * t / 2)));
    positive += std::max(tap, 0.F);
    negative += std::max(-tap, 0.F);
  }
  for (float& tap : taps) tap /= tap < 0 ? negative : positive;
  return taps;
}

// One term of the eye's contrast sensitivity, whose spread is the paper's b. Taps past five deviations are under 4e-6.
Taps eye_taps(double spread) {
  const double sigma = std::sqrt(spread / 2) / kPi * kPixelsPerDegree;
  return make_taps(sigma, std::min(kFlipReach, static_cast<int>(5 * sigma)), [](double /*t*/) { return 1.0; });
}

Plane blurred(const Plane& plane, const Taps& taps) { return convolve_down(convolve_across(plane, taps), taps); }

void blur_as_the_eye_does(Image& opponent) {
  static const std::array kTaps = {eye_taps(0.0047), eye_taps(0.0053), eye_taps(0.04), eye_taps(0.025)};
  // Blue-yellow has two terms, each a √(π / b) high. A tap in the middle is 1 over the sum of its unscaled row.
  const auto volume = [](double a, double b, const Taps& taps) {
    return a / std::sqrt(b) / std::pow(taps[taps.size() / 2], 2);
  };
  const double wide = volume(34.1, 0.04, kTaps[2]);
  const auto narrow_share = static_cast<float>(1 - wide / (wide + volume(13.5, 0.025, kTaps[3])));
  std::vector<Plane>& planes = opponent.channels;
  for (int c = 0; c < 2; ++c) planes[c] = blurred(planes[c], kTaps[c]);
  const auto mixed = [narrow_share](float one, float other) { return one + narrow_share * (other - one); };
  planes[2] = map_planes(opponent.rect(), mixed, blurred(planes[2], kTaps[2]), blurred(planes[2], kTaps[3]));
}

// The strength of edges and of points: a Gaussian's first and second derivatives, 0.082° wide.
std::pair<Plane, Plane> find_features(const Plane& luminance) {
  constexpr double kSigma = 0.5 * 0.082 * kPixelsPerDegree;
  constexpr int kReach = static_cast<int>(3 * kSigma) + 1;
  static const Taps kBell = make_taps(kSigma, kReach, [](double /*t*/) { return 1.0; });
  static const Taps kEdge = make_taps(kSigma, kReach, [](double t) { return -t; });
  static const Taps kPoint = make_taps(kSigma, kReach, [](double t) { return t * t - 1; });
  const Plane smooth_across = convolve_across(luminance, kBell);
  const auto length = [](float across, float down) { return std::sqrt(across * across + down * down); };
  const auto strength = [&](const Taps& taps) {
    return map_planes(luminance.rect(), length, convolve_down(convolve_across(luminance, taps), kBell),
                      convolve_down(smooth_across, taps));
  };
  return {strength(kEdge), strength(kPoint)};
}

float distance_of_green_from_blue() {
  RgbBatch colours{};
  colours[1][0] = colours[2][kMostLanes] = 1;
  HWY_DYNAMIC_DISPATCH(to_hunt_lab)(kToRelativeXyz, colours.out(), 2 * kMostLanes);
  Batch distance;
  const RgbIn blue = {&colours[0][kMostLanes], &colours[1][kMostLanes], &colours[2][kMostLanes]};
  HWY_DYNAMIC_DISPATCH(find_colour_distances)(colours.in(), blue, 1, distance.data());
  return distance[0];
}

}  // namespace

FlipImage::FlipImage(Image srgb_codes) : colour(std::move(srgb_codes)) {
  const Rect rect = colour.rect();
  for (Plane& plane : colour.channels) {
    for (int y = rect.y0; y < rect.y1; ++y) HWY_DYNAMIC_DISPATCH(decode_srgb)(plane.row(y), rect.width());
  }
  const Matrix3 to_opponent = product(kToOpponent, kToRelativeXyz);
  mix_channels(to_opponent, colour, rect, colour);
  std::tie(edges, points) = find_features(colour.channels[0]);
  blur_as_the_eye_does(colour);
  mix_channels(inverse(to_opponent), colour, rect, colour);
  for (int y = rect.y0; y < rect.y1; ++y)
    HWY_DYNAMIC_DISPATCH(to_hunt_lab)(kToRelativeXyz, colour.out(rect.x0, y), rect.width());
}

Plane flip_errors(const FlipImage& first, const FlipImage& second) {
  const Rect rect = first.colour.rect();
  const auto larger_gap = [](float edge, float other_edge, float point, float other_point) {
    return std::max(std::abs(edge - other_edge), std::abs(point - other_point));
  };
  const Plane gaps = map_planes(rect, larger_gap, first.edges, second.edges, first.points, second.points);
  const float most_distance = distance_of_green_from_blue();
  Plane errors(rect);
  for (int y = rect.y0; y < rect.y1; ++y) {
    HWY_DYNAMIC_DISPATCH(find_colour_distances)
    (first.colour.in(rect.x0, y), second.colour.in(rect.x0, y), rect.width(), errors.row(y));
    HWY_DYNAMIC_DISPATCH(find_errors)(most_distance, gaps.row(y), rect.width(), errors.row(y));
  }
  return errors;
}

}  // namespace glint
#endif
