#include "sim/texture/filter.h"

#include <stdexcept>

#include "sim/core/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/texture/filter.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// The taps across, a vector of positions at a time. Neighbours read from a few vectors of the source's row, and picking
// lanes from those is far quicker than gathering.
class VectorTaps {
 public:
  VectorTaps(const AxisTaps& taps, int origin, int width) : per_position_(taps.per_position), width_(width) {
    const size_t vectors = static_cast<size_t>((width + kLanes - 1) / kLanes) * per_position_;
    windows_.reserve(vectors);
    offsets_.resize(vectors * kLanes);
    weights_.resize(vectors * kLanes);
    for (size_t vector = 0; vector < vectors; ++vector) {
      const std::span offsets(&offsets_[vector * kLanes], kLanes);
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const size_t position = std::min<size_t>(vector / per_position_ * kLanes + lane, width - 1);
        const size_t tap = position * per_position_ + vector % per_position_;
        offsets[lane] = taps.sources[tap] - origin;
        weights_[vector * kLanes + lane] = taps.weights[tap];
      }
      const auto [first, last] = std::ranges::minmax(offsets);
      for (int32_t& offset : offsets) offset -= first;
      windows_.push_back({first, last - first});
    }
  }

  void add(const float* row, float* sum) const {
    constexpr int kMostPicked = 8 * kLanes;
    const Window* window = windows_.data();
    const int32_t* offsets = offsets_.data();
    const float* weights = weights_.data();
    for (int i = 0, taps = per_position_, width = width_; i < width; i += kLanes) {
      Vec total = load(sum + i);
      for (int tap = 0; tap < taps; ++tap, ++window, offsets += kLanes, weights += kLanes) {
        const float* from = row + window->first;
        const auto offset = LoadU(Ints(), offsets);
        const auto lanes = IndicesFromVec(Floats(), And(offset, Set(Ints(), kLanes - 1)));
        Vec value =
            window->last < kMostPicked ? TableLookupLanes(load(from), lanes) : GatherIndex(Floats(), from, offset);
        for (int next = kLanes; next <= window->last && window->last < kMostPicked; next += kLanes)
          value = IfThenElse(RebindMask(Floats(), offset > Set(Ints(), next - 1)),
                             TableLookupLanes(load(from + next), lanes), value);
        total += load(weights) * value;
      }
      if (width - i >= kLanes) {
        store(total, sum + i);
      } else {  // what lies past the part must stay
        std::array<float, kLanes> last;
        store(total, last.data());
        std::copy_n(last.begin(), width - i, sum + i);
      }
    }
  }

 private:
  struct Window {
    int first;
    int last;  // from the first
  };

  int per_position_;
  int width_;
  std::vector<Window> windows_;
  std::vector<int32_t> offsets_;
  std::vector<float> weights_;
};

// Two rows in one pass.
HWY_INLINE void filter_down(const Plane& source, const AxisTaps& down, int position, int left, int count, float* out) {
  const int first = position * down.per_position;
  const int last = first + down.per_position - 1;
  for (int tap = first; tap <= last; tap += 2) {
    const float* one = source.at(left, down.sources[tap]);
    const float* other = source.at(left, down.sources[std::min(tap + 1, last)]);
    const Vec weight = splat(down.weights[tap]);
    const Vec other_weight = splat(tap < last ? down.weights[tap + 1] : 0);
    for (int i = 0; i < count; i += kLanes) {
      const Vec sum = weight * load(one + i) + other_weight * load(other + i);
      store(tap == first ? sum : load(out + i) + sum, out + i);
    }
  }
}

void add_filtered(std::span<const FilterTarget> targets, const AxisTaps& across, const AxisTaps& down,
                  const Rect& part) {
  const auto [left, right] = std::ranges::minmax(across.sources);
  const auto [top, bottom] = std::ranges::minmax(down.sources);
  const VectorTaps taps(across, left, part.width());
  // Two rows, so that one's stores have landed by the time that it is read at other alignments.
  Plane rows({left, 0, right + 1 + kMostLanes, 2}, 0);
  for (const auto [source, sum] : targets) {
    if (!source->rect().holds({left, top, right + 1, bottom + 1})) throw std::logic_error("filtering unbaked texels");
    for (int y = 0; y <= part.height(); ++y) {
      if (y < part.height()) sum->prefetch(part.x0, part.y0 + y, part.width());
      if (y < part.height()) filter_down(*source, down, y, left, right + 1 - left, rows.row(y % 2));
      if (y > 0) taps.add(rows.row((y - 1) % 2), sum->at(part.x0, part.y0 + y - 1));
    }
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

GLINTSIM_DISPATCH(add_filtered,
                  (std::span<const FilterTarget> targets, const AxisTaps& across, const AxisTaps& down,
                   const Rect& part),
                  (targets, across, down, part))

void add_spread(const Plane& values, const AxisTaps& across, const AxisTaps& down, Plane& sum) {
  const Rect rect = values.rect();
  const Rect to = sum.rect();
  Plane columns(rect.rows(to.y0, to.y1), 0);
  for (size_t tap = 0; tap < down.sources.size(); ++tap) {
    const float* in = values.row(rect.y0 + static_cast<int>(tap / down.per_position));
    float* __restrict out = columns.row(down.sources[tap]);
    const float weight = down.weights[tap];
    for (int i = 0; i < rect.width(); ++i) out[i] += weight * in[i];
  }
  // Column by column, so that no sum waits for the one before.
  for (size_t tap = 0; tap < across.sources.size(); ++tap) {
    const float* in = columns.at(rect.x0 + static_cast<int>(tap / across.per_position), to.y0);
    float* out = sum.at(across.sources[tap], to.y0);
    const float weight = across.weights[tap];
    for (ptrdiff_t y = 0; y < to.height(); ++y) out[y * sum.stride()] += weight * in[y * columns.stride()];
  }
}

}  // namespace glint
#endif
