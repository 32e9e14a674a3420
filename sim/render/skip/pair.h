// A pixel under one light, and lists of those.
#pragma once

#include "sim/render/shot.h"
#include "sim/render/sparkles.h"
#include "sim/shading/image.h"

namespace glint {

// The pixel's place in the planes of the G-buffers, which all have one layout, and then the light. So pairs sort in
// reading order.
using Pair = uint32_t;
constexpr size_t kMostPlaces = (size_t{1} << 32) / kLightsPerPass;

constexpr Pair pair_of(int32_t place, uint32_t light) { return static_cast<uint32_t>(place) * kLightsPerPass + light; }
constexpr int32_t place_of(Pair pair) { return static_cast<int32_t>(pair / kLightsPerPass); }
constexpr uint32_t light_of(Pair pair) { return pair % kLightsPerPass; }

// The rectangle whose pixels, row by row, are those places. It is a little wider than the G-buffer.
inline Rect layout_of(const GBuffer& gbuffer) {
  const Rect rect = gbuffer.rect();
  return {rect.x0, rect.y0, rect.x0 + static_cast<int>(gbuffer.planes[0].stride()), rect.y1};
}

// The frames in which a pair passes the threshold, a bit each with the last lowest: before the filter in the low half,
// and after it in the high.
constexpr uint32_t before_bit(size_t age) { return 1U << age; }
constexpr uint32_t after_bit(size_t age) { return 1U << (kMostJitterFrames + age); }

// A list for loops that write more than they keep, to spare a branch.
template <class Value>
class List {
 public:
  Value* room_for(size_t count) {
    if (values_.size() < size_ + count) values_.resize(size_ + count);
    return values_.data() + size_;
  }
  void end_at(const Value* end) { size_ = end - values_.data(); }
  void clear() { size_ = 0; }
  size_t size() const { return size_; }
  std::span<Value> values() { return {values_.data(), size_}; }

 private:
  Buffer<Value> values_;
  size_t size_ = 0;
};
using PairList = List<Pair>;

}  // namespace glint
