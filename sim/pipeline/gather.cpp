#include "sim/pipeline/gather.h"

namespace glintsim {

void PairBatch::assign(std::span<const Sparkle> pairs, const GBuffer& layout) {
  count_ = static_cast<int>(pairs.size());
  const Plane& plane = layout.planes[0];
  const float* origin = plane.row(plane.rect().y0);
  for (int i = 0; i < count_; ++i) {
    places_[i] = static_cast<int32_t>(plane.at(pairs[i].pixel.x, pairs[i].pixel.y) - origin);
    const Incidence light = rig_[pairs[i].light];
    for (int term = 0; term < kIncidenceTermCount; ++term) lights_.terms[term][i] = light[term];
  }
}

void PairBatch::fetch(const GBuffer& gbuffer, Point offset, int channel_count) {
  const ptrdiff_t shift = offset.y * gbuffer.planes[0].stride() + offset.x;
  const int count = count_;
  for (int channel = 0; channel < channel_count; ++channel) {
    const float* from = gbuffer.planes[channel].row(gbuffer.rect().y0);
    float* __restrict to = surface_[channel].data();
    for (int i = 0; i < count; ++i) to[i] = from[places_[i] + shift];
  }
  find_angles(surface(), lights_, count, angles_);
}

SurfaceSpan PairBatch::surface() const {
  SurfaceSpan span;
  for (size_t channel = 0; channel < span.size(); ++channel) span[channel] = surface_[channel].data();
  return span;
}

}  // namespace glintsim
