#include "sim/render/sparkle_tally.h"

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/sparkle_tally.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// Appends the vectors of a run that have a channel above `floor`, with their places, and returns the new count.
int pick_bright(const RgbIn& run, int place, int count, float floor, int picked, const RgbOut& picks, int32_t* places) {
  const RgbIn in = run;
  const RgbOut out = picks;
  std::array<int, kBatchSize / kLanes> bright;
  size_t listed = 0;
  for (int i = 0; i < count; i += kLanes) {  // without a branch, which would be hard to predict
    const Triple value = load(in.data(), i);
    bright[listed] = i;
    listed += static_cast<size_t>(!AllFalse(Floats(), Max(value.x, Max(value.y, value.z)) > splat(floor)));
  }
  for (const int i : std::span(bright).first(listed)) {
    for (int c = 0; c < 3; ++c) store(load(in[c] + i), out[c] + picked);
    places[picked] = place + i;
    picked += kLanes;
  }
  return picked;
}

// `raised` may be null.
void add_passing(const float* luminance, const int32_t* places, int picked, float least, const float* raised,
                 uint32_t count, uint32_t* counts, uint32_t bit, uint32_t* bits) {
  for (int i = 0; i < picked; i += kLanes) {
    const int32_t at = places[i];
    const auto passes =
        RebindMask(Words(), load(luminance + i) > (raised != nullptr ? load(raised + at) : splat(least)));
    StoreU(LoadU(Words(), counts + at) + IfThenElseZero(passes, Set(Words(), count)), Words(), counts + at);
    if (bit != 0) StoreU(Or(LoadU(Words(), bits + at), IfThenElseZero(passes, Set(Words(), bit))), Words(), bits + at);
  }
}

// Writes where the counts are not 0, and returns how many those are.
int list_counted(const uint32_t* counts, int count, int32_t* columns) {
  int listed = 0;
  const auto end = Set(Ints(), count);
  auto at = Iota(Ints(), 0);
  for (int i = 0; i < count; i += kLanes, at += Set(Ints(), kLanes)) {
    const auto counted = And(BitCast(Ints(), LoadU(Words(), counts + i)) > Zero(Ints()), at < end);
    StoreU(Compress(at, counted), Ints(), columns + listed);
    listed += static_cast<int>(CountTrue(Ints(), counted));
  }
  return listed;
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(pick_bright);
HWY_EXPORT(add_passing);
HWY_EXPORT(list_counted);

SparkleTally::SparkleTally(const PixelThresholds& thresholds, float nits, const Rect& rect, size_t frame_count)
    : least_(thresholds.least),
      nits_(nits),
      rect_(rect),
      frame_count_(frame_count),
      stride_(whole_vectors(rect.width())),
      counts_(static_cast<size_t>(stride_) * rect.height()),
      shown_in_(frame_count > 1 ? counts_.size() : 0) {
  if (!thresholds.raised) return;
  raised_.resize(counts_.size());
  for (int y = 0; y < rect.height(); ++y) {
    for (int x = 0; x < rect.width(); ++x)
      raised_[static_cast<size_t>(y) * stride_ + x] = thresholds.at(rect.x0 + x, rect.y0 + y);
  }
}

// Luminance is at most the largest channel, and codes keep their order. So only the few vectors with a channel above
// the threshold's code need to be decoded.
void SparkleTally::add(const Image& image, const Rect& part, uint32_t count, uint32_t bit) {
  Batch floor{least_ * 0.999F};
  image.space->encode(nits_, floor.data(), 1, floor.data());
  alignas(Batch) std::array<std::array<float, 2 * kBatchSize + kMostLanes>, 3> values;
  std::array<int32_t, values[0].size()> places;
  const RgbOut picks = {values[0].data(), values[1].data(), values[2].data()};
  int picked = 0;
  const auto judge = [&] {
    for (int c = 0; c < image.channel_count(); ++c) image.space->decode(nits_, picks[c], picked, picks[c]);
    if (image.channel_count() == 3) find_luminance({picks[0], picks[1], picks[2]}, picked, picks[0]);
    HWY_DYNAMIC_DISPATCH(add_passing)
    (picks[0], places.data(), std::exchange(picked, 0), least_, raised_.empty() ? nullptr : raised_.data(), count,
     counts_.data(), bit, shown_in_.data());
  };
  for_each_run(part & rect_, [&](int x, int y, int length) {
    picked = HWY_DYNAMIC_DISPATCH(pick_bright)(image.in(x, y), (y - rect_.y0) * stride_ + x - rect_.x0, length,
                                               floor[0], picked, picks, places.data());
    if (picked >= kBatchSize) judge();
  });
  judge();
}

void SparkleTally::add_before(const Image& lit, const Rect& part) { add(lit, part, 1, 0); }

void SparkleTally::add_shown(size_t frame, const Image& shown) {
  const size_t age = frame_count_ - 1 - frame;
  add(shown, shown.rect(), 1U << 8, age < Sparkle::kListedFrames && frame_count_ > 1 ? 1U << age : 0);
}

void SparkleTally::hand_over(size_t light, const SparkleSink& take) const {
  constexpr int kHandful = 4 * kBatchSize;  // stays in the first cache
  std::array<Sparkle, kHandful + kBatchSize> found;
  std::array<int32_t, kBatchSize + kMostLanes> columns;
  size_t held = 0;
  for_each_run(rect_, [&](int x, int y, int length) {
    const size_t first = static_cast<size_t>(y - rect_.y0) * stride_ + x - rect_.x0;
    const uint32_t* counts = &counts_[first];
    const uint32_t* shown_in = shown_in_.empty() ? nullptr : &shown_in_[first];
    const int listed = HWY_DYNAMIC_DISPATCH(list_counted)(counts, length, columns.data());
    Sparkle* next = &found[held];  // NOLINT(misc-const-correctness): it is written through
    for (const int32_t i : std::span(columns).first(listed)) {
      const uint32_t own = counts[i];
      *next++ = {{x + i, y},
                 static_cast<uint8_t>(light),
                 static_cast<uint8_t>(own),
                 static_cast<uint8_t>(own >> 8),
                 shown_in != nullptr ? shown_in[i] : own >> 8};
    }
    held += listed;
    if (held >= kHandful) take(std::span(found).first(std::exchange(held, 0)));
  });
  take(std::span(found).first(held));
}

}  // namespace glint
#endif
