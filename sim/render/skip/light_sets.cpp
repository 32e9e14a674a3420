#include "sim/render/skip/light_sets.h"

#include <bit>

#include "sim/shading/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/skip/light_sets.cpp"
#include <hwy/foreach_target.h>

#include "sim/shading/simd-inl.h"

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

void list_pairs(const uint64_t* sets, Point first, int count, uint32_t frames, Buffer<Pair>& pairs) {
  constexpr int kAtOnce = 6;  // how many lights a pixel has is hard to predict, so more are written than are kept
  std::array<int, kBatchSize> columns;
  int listed = 0;
  for (int x = 0; x < count; x += 64) {
    uint64_t occupied = 0;
    for (int i = 0; i < std::min(64, count - x); i += kSetLanes) {
      std::array<uint8_t, 8> bits{};
      StoreMaskBits(Sets(), AndNot(LoadU(Sets(), sets + x + i) == Zero(Sets()), FirstN(Sets(), count - x - i)),
                    bits.data());
      occupied |= uint64_t{bits[0]} << i;
    }
    for (; occupied != 0; occupied &= occupied - 1) columns[listed++] = x + std::countr_zero(occupied);
  }
  if (listed == 0) return;
  size_t added = 0;
  for (int i = 0; i < listed; ++i) added += hwy::PopCount(sets[columns[i]]);
  const size_t before = pairs.size();
  pairs.resize(before + added + kAtOnce);
  Pair* next = &pairs[before];
  for (int i = 0; i < listed; ++i) {
    uint64_t lights = sets[columns[i]];
    Pair* out = std::exchange(next, next + hwy::PopCount(lights));
    while (lights != 0) {
      for (int k = 0; k < kAtOnce; ++k, lights &= lights - 1) {
        *out++ = {{first.x + columns[i], first.y}, static_cast<uint32_t>(std::countr_zero(lights)), frames};
      }
    }
  }
  pairs.resize(before + added);
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(count_neighbours);
GLINTSIM_DISPATCH(list_pairs, (const uint64_t* sets, Point first, int count, uint32_t frames, Buffer<Pair>& pairs),
                  (sets, first, count, frames, pairs))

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
