#include "sim/shading/appearance.h"

#include <Eigen/LU>
#include <cmath>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shading/appearance.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

constexpr int kBinShift = 23 - 6;  // leaves a float's exponent, and six bits of its mantissa
constexpr int kBinOfOne = 127 << 6;

void mix_run(const Matrix3& matrix, const RgbIn& from, int count, const RgbOut& to) {
  const RgbIn in = from;
  const RgbOut out = to;
  const auto row = [&](int c)
                       HWY_ATTR { return Triple{splat(matrix[c][0]), splat(matrix[c][1]), splat(matrix[c][2])}; };
  const std::array<Triple, 3> rows = {row(0), row(1), row(2)};
  for (int i = 0; i < count; i += kLanes) {
    const Triple value = load(in.data(), i);
    for (int c = 0; c < 3; ++c) store(dot(value, rows[c]), out[c] + i);
  }
}

void blur_run(const float* before, const float* middle, const float* after, int count, float* out) {
  for (int i = 0; i < count; i += kLanes)
    store(MulAdd(load(middle + i), splat(0.5F), (load(before + i) + load(after + i)) * splat(0.25F)), out + i);
}

void find_detail_bins(const float* sharp, const float* blurred, int count, int32_t* bins) {
  const auto half = Set(Ints(), kDetailBins / 2);
  const auto one = Set(Ints(), 1);
  for (int i = 0; i < count; i += kLanes) {
    const Vec detail = load(sharp + i) - load(blurred + i);
    const auto bits = hn::ShiftRight<kBinShift>(BitCast(Ints(), Abs(detail) + splat(1)));
    const auto size = Min(bits - Set(Ints(), kBinOfOne), half - one);
    StoreU(IfThenElse(RebindMask(Ints(), detail < splat(0)), half - one - size, half + size), Ints(), bins + i);
  }
}

void add_distances(const RgbIn& first, const RgbIn& second, int count, double* total) {
  Vec sum = splat(0);
  for (int i = 0; i < count; i += kLanes) {
    const Triple a = load(first.data(), i);
    const Triple b = load(second.data(), i);
    const Triple gap = {a.x - b.x, a.y - b.y, a.z - b.z};
    sum += IfThenElseZero(FirstN(Floats(), count - i), Sqrt(dot(gap, gap)));
  }
  *total += GetLane(SumOfLanes(Floats(), sum));
}

void add_values(const float* values, int count, double* total) {
  Vec sum = splat(0);
  for (int i = 0; i < count; i += kLanes) sum += IfThenElseZero(FirstN(Floats(), count - i), load(values + i));
  *total += GetLane(SumOfLanes(Floats(), sum));
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(mix_run);
HWY_EXPORT(blur_run);
HWY_EXPORT(add_distances);
HWY_EXPORT(add_values);
GLINTSIM_DISPATCH(find_detail_bins, (const float* sharp, const float* blurred, int count, int32_t* bins),
                  (sharp, blurred, count, bins))

Matrix3 product(const Matrix3& left, const Matrix3& right) {
  Matrix3 sums{};
  for (int i = 0; i < 27; ++i) sums[i / 9][i % 3] += left[i / 9][i / 3 % 3] * right[i / 3 % 3][i % 3];
  return sums;
}

Matrix3 inverse(const Matrix3& matrix) {
  const Eigen::Matrix3d inverted = Eigen::Matrix3d::NullaryExpr([&](Eigen::Index row, Eigen::Index column) {
                                     return double{matrix[row][column]};
                                   }).inverse();
  Matrix3 rounded{};
  for (int i = 0; i < 9; ++i) rounded[i / 3][i % 3] = static_cast<float>(inverted(i / 3, i % 3));
  return rounded;
}

Matrix3 rgb_to_lms() {
  constexpr Matrix3 kTo2020 = {{{0.6274F, 0.3293F, 0.0433F}, {0.0691F, 0.9195F, 0.0114F}, {0.0164F, 0.0880F, 0.8956F}}};
  Matrix3 to_lms = {{{1688, 2146, 262}, {683, 2951, 462}, {99, 309, 3688}}};
  for (int i = 0; i < 9; ++i) to_lms[i / 3][i % 3] /= 4096;
  return product(to_lms, kTo2020);
}

Matrix3 lms_to_itp() {
  Matrix3 matrix = {{{2048, 2048, 0}, {3305, -6806.5F, 3501.5F}, {17933, -17390, -543}}};  // T is half of Ct
  for (int i = 0; i < 9; ++i) matrix[i / 3][i % 3] *= 720.F / 4096;
  return matrix;
}

void mix_channels(const Matrix3& matrix, const Image& from, const Rect& part, Image& to) {
  for (int y = part.y0; y < part.y1; ++y)
    HWY_DYNAMIC_DISPATCH(mix_run)(matrix, from.in(part.x0, y), part.width(), to.out(part.x0, y));
}

Image to_itp(const Image& linear, const Rect& part, float nits) {
  Image image(part, 3);
  mix_channels(rgb_to_lms(), linear, part, image);
  image.convert(pq_space(), nits);
  mix_channels(lms_to_itp(), image, part, image);
  return image;
}

Plane blur_for_band(const Plane& plane, int band) {
  const int step = 1 << band;
  const Rect rect = plane.rect();
  Plane blurred(rect);
  Plane row(rect.grown(step).rows(0, 1), 0);
  float* middle = row.at(rect.x0, 0);
  for (int y = rect.y0; y < rect.y1; ++y) {
    HWY_DYNAMIC_DISPATCH(blur_run)
    (plane.row(std::max(rect.y0, y - step)), plane.row(y), plane.row(std::min(rect.y1 - 1, y + step)), rect.width(),
     middle);
    std::fill_n(middle - step, step, middle[0]);
    std::fill_n(middle + rect.width(), step, middle[rect.width() - 1]);
    HWY_DYNAMIC_DISPATCH(blur_run)(middle - step, middle, middle + step, rect.width(), blurred.row(y));
  }
  return blurred;
}

double sum_distances(const RgbIn& first, const RgbIn& second, int count) {
  double total = 0;
  HWY_DYNAMIC_DISPATCH(add_distances)(first, second, count, &total);
  return total;
}

double sum_values(const float* values, int count) {
  double total = 0;
  HWY_DYNAMIC_DISPATCH(add_values)(values, count, &total);
  return total;
}

}  // namespace glint
#endif
