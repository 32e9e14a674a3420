// Picks scattered pixel–light pairs into batches, for the same kernels that the dense path runs on rows.
#pragma once

#include "sim/pipeline/sparkles.h"

namespace glintsim {

class PairBatch {
 public:
  PairBatch(const Direction& view, std::span<const Incidence> lights) : lights_(view), rig_(lights) {}

  // At most kBatchSize pairs. All the G-buffers of a cycle have one layout.
  void assign(std::span<const Sparkle> pairs, const GBuffer& layout);

  // Fetches the pixel at `offset` from each pair's, and finds its angles. Channels from `channel_count` on are left.
  void fetch(const GBuffer& gbuffer, Point offset, int channel_count = kSurfaceChannelCount);

  int count() const { return count_; }
  SurfaceSpan surface() const;
  const Angles& angles() const { return angles_; }

 private:
  LightBatch lights_;
  std::array<Batch, kSurfaceChannelCount> surface_{};
  Angles angles_{};
  std::array<int32_t, kBatchSize> places_{};
  std::span<const Incidence> rig_;
  int count_ = 0;
};

}  // namespace glintsim
