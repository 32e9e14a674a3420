#include "sim/render/skip/light_sets.h"

#include <bit>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/skip/light_sets.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

using Sets = hn::CappedTag<uint64_t, kMostLanes / 2>;
constexpr int kSetLanes = hn::MaxLanes(Sets());

// Counts each bit up to kMost, in unary.
template <int kMost>
HWY_INLINE void count_up_to(const uint64_t* sets, std::span<const ptrdiff_t> offsets, int needed, int count,
                            uint64_t* out) {
  for (int x = 0; x < count; x += kSetLanes) {
    std::array<hn::Vec<Sets>, kMost + 1> at_least;
    for (int n = 0; n <= kMost; ++n) at_least[n] = Set(Sets(), n == 0 ? ~uint64_t{0} : 0);
    for (const ptrdiff_t offset : offsets) {
      const auto other = LoadU(Sets(), sets + x + offset);
      for (int n = kMost; n > 0; --n) at_least[n] = OrAnd(at_least[n], at_least[n - 1], other);
    }
    for (int n = 0; n <= kMost; ++n) {
      if (n == needed) StoreU(at_least[n], Sets(), out + x);
    }
  }
}

void count_neighbours(const uint64_t* sets, std::span<const ptrdiff_t> offsets, int needed, int count, uint64_t* out) {
  if (needed <= 3) return count_up_to<3>(sets, offsets, needed, count, out);
  count_up_to<kMostWindowTaps>(sets, offsets, needed, count, out);
}

size_t count_pairs(const uint64_t* sets, size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; ++i) total += hwy::PopCount(sets[i]);
  return total;
}

// Writes up to a vector past the pairs.
HWY_INLINE Pair* write_pairs(uint64_t lights, Pair first, hn::Vec<Words> lanes, Pair* out) {
  if constexpr (kLanes < 8) {
    for (; lights != 0; lights &= lights - 1) *out++ = first + std::countr_zero(lights);
    return out;
  }
  for (uint32_t light = 0; light < kLightsPerPass; light += kLanes, lights >>= kLanes) {
    const uint64_t own = lights & ((1U << kLanes) - 1);
    const auto mask = LoadMaskBits(Words(), reinterpret_cast<const uint8_t*>(&own));
    StoreU(Compress(lanes + Set(Words(), first + light), mask), Words(), out);
    out += hwy::PopCount(own);
  }
  return out;
}

void list_pairs(const uint64_t* sets, int32_t first_place, int count, PairList& pairs) {
  const auto lanes = Iota(Words(), 0);
  Pair* out = pairs.room_for(static_cast<size_t>(count) * kLightsPerPass + kMostLanes);
  for (int x = 0; x < count; x += 64) {
    uint64_t occupied = 0;
    for (int i = 0; i < std::min(64, count - x); i += kSetLanes) {
      std::array<uint8_t, 8> bits{};
      StoreMaskBits(Sets(), Not(LoadU(Sets(), sets + x + i) == Zero(Sets())), bits.data());
      occupied |= uint64_t{bits[0]} << i;
    }
    if (count - x < 64) occupied &= (uint64_t{1} << (count - x)) - 1;
    for (; occupied != 0; occupied &= occupied - 1) {
      const int column = x + std::countr_zero(occupied);
      out = write_pairs(sets[column], pair_of(first_place + column, 0), lanes, out);
    }
  }
  pairs.end_at(out);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(count_neighbours);
HWY_EXPORT(count_pairs);
GLINTSIM_DISPATCH(list_pairs, (const uint64_t* sets, int32_t first_place, int count, PairList& pairs),
                  (sets, first_place, count, pairs))

size_t LightSets::pair_count() const { return HWY_DYNAMIC_DISPATCH(count_pairs)(sets_.data(), sets_.size()); }

void LightSets::shared_by_neighbours(Point first, int count, std::span<const Point> neighbours, int needed,
                                     uint64_t* out) const {
  std::array<ptrdiff_t, kMostWindowTaps> offsets{};
  std::ranges::transform(neighbours, offsets.begin(),
                         [&](Point tap) { return ptrdiff_t{tap.y} * rect_.width() + tap.x; });
  HWY_DYNAMIC_DISPATCH(count_neighbours)
  (at(first.x, first.y), std::span(offsets).first(neighbours.size()), needed, count, out);
}

}  // namespace glint
#endif
