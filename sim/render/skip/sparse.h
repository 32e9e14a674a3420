// The last steps of skipping: the whole pipeline, for the pixel–light pairs that triage leaves open.
#pragma once

#include <memory>

#include "sim/render/skip/findings.h"
#include "sim/render/skip/gather.h"

namespace glint {

class SparseShader {
 public:
  // There is an overlay for each light, or none.
  SparseShader(const Shot& shot, std::span<const GBuffer> cycle, std::span<const Incidence> lights,
               std::span<const Overlay> overlays);

  // Scattering reads hundreds of pixels for one, and seldom matters. This takes scattered light to be anything up
  // to `most_diffuse`, adds the pairs that sparkle whatever it is, and to `unsure` those for which it matters.
  void decide_within_bounds(std::span<const Pair> pairs, float most_diffuse, Findings& found, Buffer<Pair>& unsure);

  // Gives each pair the very bits that the dense path would.
  void decide_exactly(std::span<const Pair> pairs, Findings& found);

 private:
  using Flags = std::array<uint32_t, kBatchSize>;
  // One frame of a batch: exact values, or one end of their ranges.
  struct Frame {
    RgbBatch code;
    RgbBatch low;
    RgbBatch high;
    RgbBatch history;
  };
  struct Side {
    std::array<RgbBatch, kMostWindowTaps - 1> neighbours;
    std::array<Frame, kMostJitterFrames> frames;
    Flags flags;

    RgbBatch& tap(size_t frame, size_t index) { return index == 0 ? frames[frame].code : neighbours[index - 1]; }
  };

  void shade_tap(size_t frame, size_t tap);
  void scatter_tap(std::span<const Pair> pairs, size_t frame, size_t tap);
  void encode_tap(Side& side, size_t frame, size_t tap, const RgbIn& diffuse, float gain);
  void find_limits(size_t frame, bool bounded);
  void finish(Side& side, float gain);

  PairBatch batch_;
  PairBatch scatter_batch_;
  RgbBatch specular_{};
  RgbBatch diffuse_{};
  const Shot& shot_;
  const Clamp* filter_;
  std::span<const Point> taps_;
  std::span<const GBuffer> cycle_;
  std::span<const Overlay> overlays_;
  std::optional<ScatterKernel> kernel_;
  std::unique_ptr<std::array<Side, 2>> sides_;  // exact, or the least; and the most
};

}  // namespace glint
