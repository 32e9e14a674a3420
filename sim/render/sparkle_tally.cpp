#include "sim/render/sparkle_tally.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/sparkle_tally.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Appends the pixels of a run that have a channel above `floor`, and returns the new count.
int pick_bright(const RgbIn& in, int x, int count, float floor, int picked, const RgbOut& values, int32_t* columns) {
  for (int i = 0; i < count; i += kLanes) {
    const Triple value = load(in.data(), i);
    const auto bright = And(Max(value.x, Max(value.y, value.z)) > splat(floor), FirstN(Floats(), count - i));
    if (AllFalse(Floats(), bright)) continue;
    store(Compress(value.x, bright), values[0] + picked);
    store(Compress(value.y, bright), values[1] + picked);
    store(Compress(value.z, bright), values[2] + picked);
    StoreU(Compress(Iota(Ints(), x + i), RebindMask(Ints(), bright)), Ints(), columns + picked);
    picked += static_cast<int>(CountTrue(Floats(), bright));
  }
  return picked;
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(pick_bright);

SparkleTally::SparkleTally(PixelThresholds thresholds, float nits, const Rect& rect, size_t frame_count)
    : thresholds_(std::move(thresholds)), nits_(nits), rect_(rect), frame_count_(frame_count), places_(rect.area()) {}

// Luminance is at most the largest channel, and codes keep their order. So only the few pixels with a channel above
// the threshold's code need to be decoded.
template <class Count>
void SparkleTally::for_each_passing(const Image& image, const Rect& part, const Count& count) {
  constexpr int kRoom = 2 * kBatchSize + kMostLanes;
  Batch floor{};
  floor[0] = thresholds_.least * 0.999F;
  image.space->encode(nits_, floor.data(), 1, floor.data());
  std::array<std::array<float, kRoom>, 3> values;
  std::array<int32_t, kRoom> columns;
  std::array<int32_t, kRoom> rows;
  const RgbOut picks = {values[0].data(), values[1].data(), values[2].data()};
  int picked = 0;
  const auto judge = [&] {
    for (int c = 0; c < image.channel_count(); ++c) image.space->decode(nits_, picks[c], picked, picks[c]);
    if (image.channel_count() == 3) find_luminance({picks[0], picks[1], picks[2]}, picked, picks[0]);
    for (int i = 0; i < picked; ++i) {
      if (values[0][i] <= thresholds_.at(columns[i], rows[i])) continue;
      uint32_t& place = places_[rect_.index(columns[i], rows[i])];
      if (place == 0) {
        found_.push_back({{columns[i], rows[i]}});
        place = found_.size();
      }
      count(found_[place - 1]);
    }
    picked = 0;
  };
  for_each_run(part & rect_, [&](int x, int y, int length) {
    const int first = picked;
    picked = HWY_DYNAMIC_DISPATCH(pick_bright)(image.in(x, y), x, length, floor[0], picked, picks, columns.data());
    std::fill(&rows[first], &rows[picked], y);
    if (picked >= kBatchSize) judge();
  });
  judge();
}

void SparkleTally::add_before(const Image& lit, const Rect& part) {
  for_each_passing(lit, part, [](Sparkle& sparkle) { ++sparkle.frames_before; });
}

void SparkleTally::add_shown(size_t frame, const Image& shown) {
  const size_t age = frame_count_ - 1 - frame;
  for_each_passing(shown, shown.rect(), [bit = age < Sparkle::kListedFrames ? 1U << age : 0](Sparkle& sparkle) {
    ++sparkle.frames_after;
    sparkle.shown_in |= bit;
  });
}

void SparkleTally::hand_over(size_t light, const SparkleSink& take) {
  for (Sparkle& sparkle : found_) sparkle.light = light;
  take(found_);
}

}  // namespace glint
#endif
