#include "sim/render/skip/gather.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/render/skip/gather.cpp"
#include <hwy/foreach_target.h>

#include "sim/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace glint::HWY_NAMESPACE {

// `picks` never falls and never skips, so a vector's values lie within a vector of its first.
void repeat_values(const Batch* values, int channel_count, const int32_t* picks, int count, Batch* out) {
  for (int i = 0; i < count; i += kLanes) {
    const int32_t first = picks[i];
    const auto lanes = IndicesFromVec(Floats(), LoadU(Ints(), picks + i) - Set(Ints(), first));
    for (int c = 0; c < channel_count; ++c) store(TableLookupLanes(load(&values[c][first]), lanes), &out[c][i]);
  }
}

// A rig's term fits a few wide vectors, and choosing among those is quicker than gathering.
HWY_INLINE Vec look_up(const float* term, hn::Vec<Ints> index) {
  if constexpr (kLanes < 8) return GatherIndex(Floats(), term, index);
  const auto lanes = IndicesFromVec(Floats(), And(index, Set(Ints(), kLanes - 1)));
  Vec value = splat(0);
  for (int first = 0; first < static_cast<int>(kLightsPerPass); first += kLanes) {
    const auto here = RebindMask(Floats(), index > Set(Ints(), first - 1));
    value = IfThenElse(here, TableLookupLanes(load(term + first), lanes), value);
  }
  return value;
}

void look_up_lights(const PairBatch::RigTerms& rig, const Pair* pairs, int count, LightBatch& out) {
  for (int i = 0; i < count; i += kLanes) {
    const auto index = BitCast(Ints(), And(LoadU(Words(), pairs + i), Set(Words(), kLightsPerPass - 1)));
    for (int term = 0; term < kIncidenceTermCount; ++term) store(look_up(rig[term].data(), index), &out.terms[term][i]);
  }
}

}  // namespace glint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace glint {

HWY_EXPORT(repeat_values);
HWY_EXPORT(look_up_lights);

PairBatch::PairBatch(const Direction& view, std::span<const Incidence> lights) : lights_(view) {
  for (size_t light = 0; light < lights.size(); ++light) {
    for (int term = 0; term < kIncidenceTermCount; ++term) rig_[term][light] = lights[light][term];
  }
}

void PairBatch::assign(std::span<const Pair> pairs) {
  int last = -1;
  int32_t previous = -1;
  count_ = static_cast<int>(pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    const int32_t place = place_of(pairs[i]);
    last += place != previous ? 1 : 0;
    places_[last] = previous = place;
    picks_[i] = last;
  }
  place_count_ = last + 1;
  std::fill(picks_.begin() + count_, picks_.end(), last);
  std::fill_n(places_.begin() + place_count_, kAtOnce, previous);
  std::ranges::copy(pairs, pairs_.begin());
  HWY_DYNAMIC_DISPATCH(look_up_lights)(rig_, pairs_.data(), count_, lights_);
}

void PairBatch::fetch(const GBuffer& gbuffer, Point offset, int channel_count) {
  const ptrdiff_t shift = offset.y * gbuffer.planes[0].stride() + offset.x;
  const SurfaceSpan planes = gbuffer.at(gbuffer.rect().x0, gbuffer.rect().y0);
  // Plain loads, four at a time, are quicker than the processors' gather instructions.
  for (int i = 0, count = place_count_; i < count; i += kAtOnce) {
    const std::array at = {places_[i] + shift, places_[i + 1] + shift, places_[i + 2] + shift, places_[i + 3] + shift};
    for (int channel = 0; channel < channel_count; ++channel) {
      const float* from = planes[channel];
      const std::array values = {from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
      std::ranges::copy(values, &by_place_[channel][i]);
    }
  }
  HWY_DYNAMIC_DISPATCH(repeat_values)(by_place_.data(), channel_count, picks_.data(), count_, surface_.data());
  find_angles(surface(), lights_, count_, angles_);
}

SurfaceSpan PairBatch::surface() const {
  SurfaceSpan span;
  for (size_t channel = 0; channel < span.size(); ++channel) span[channel] = surface_[channel].data();
  return span;
}

}  // namespace glint
#endif
