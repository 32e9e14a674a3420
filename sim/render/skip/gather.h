// Picks scattered pixel–light pairs into batches, for the same kernels that the dense path runs on rows.
#pragma once

#include "sim/render/skip/pair.h"

namespace glint {

template <class Work>
void for_each_batch(std::span<const Pair> pairs, const Work& work) {
  for (size_t first = 0; first < pairs.size(); first += kBatchSize) {
    work(pairs.subspan(first, std::min<size_t>(kBatchSize, pairs.size() - first)));
  }
}

class PairBatch {
 public:
  using RigTerms = std::array<std::array<float, kLightsPerPass>, kIncidenceTermCount>;

  PairBatch(const Direction& view, std::span<const Incidence> lights);

  // At most kBatchSize pairs; a pixel is read once for a run of them.
  void assign(std::span<const Pair> pairs);

  // Fetches the first channels of the pixel at `offset` from each pair's, and finds its angles.
  void fetch(const GBuffer& gbuffer, Point offset, int channel_count = kSurfaceChannelCount);

  Pair pair(int lane) const { return pairs_[lane]; }
  int count() const { return count_; }
  SurfaceSpan surface() const;
  const Angles& angles() const { return angles_; }

 private:
  static constexpr int kAtOnce = 4;

  LightBatch lights_;
  std::array<Batch, kSurfaceChannelCount + 1> by_place_{};  // and room to read past the last
  std::array<Batch, kSurfaceChannelCount> surface_{};
  Angles angles_{};
  RigTerms rig_{};
  std::array<Pair, kBatchSize> pairs_{};
  std::array<int32_t, kBatchSize + kAtOnce> places_{};
  std::array<int32_t, kBatchSize> picks_{};  // each pair's place
  int count_ = 0;
  int place_count_ = 0;
};

}  // namespace glint
