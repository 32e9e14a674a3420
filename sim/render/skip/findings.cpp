#include "sim/render/skip/findings.h"

#include <bit>

namespace glint {
namespace {

// By the bits of a byte: the baseline instruction set has no instruction for it.
uint8_t count_frames(uint32_t frames) {
  static constexpr auto kBits = [] {
    std::array<uint8_t, 256> bits{};
    for (unsigned byte = 0; byte < bits.size(); ++byte) bits[byte] = std::popcount(byte);
    return bits;
  }();
  return kBits[frames & 255] + kBits[frames >> 8 & 255];
}

}  // namespace

Findings::Findings(const Rect& layout, std::span<const size_t> lights) : layout_(layout) {
  std::ranges::copy(lights, lights_.begin());
}

template <class FramesOf>
void Findings::add_each(std::span<const Pair> pairs, const FramesOf& frames_of) {
  if (pairs.empty()) return;
  const Rect layout = layout_;
  const std::array lights = lights_;
  Sparkle* out = sparkles_.room_for(pairs.size());
  int row = place_of(pairs[0]) / layout.width();
  for (size_t i = 0; i < pairs.size(); ++i) {
    const int32_t place = place_of(pairs[i]);
    while (place >= (row + 1) * layout.width()) ++row;
    const uint32_t frames = frames_of(i);
    const uint32_t after = frames >> kMostJitterFrames;
    *out = {{layout.x0 + place - row * layout.width(), layout.y0 + row},
            lights[light_of(pairs[i])],
            count_frames(frames),
            count_frames(after),
            after};
    out += frames != 0 ? 1 : 0;
  }
  sparkles_.end_at(out);
}

void Findings::add(std::span<const Pair> pairs, const uint32_t* frames) {
  add_each(pairs, [frames](size_t i) { return frames[i]; });
}

void Findings::add(std::span<const Pair> pairs, uint32_t frames_of_all) {
  add_each(pairs, [frames_of_all](size_t /*i*/) { return frames_of_all; });
}

void Findings::hand_over(const SparkleSink& take) {
  take(sparkles_.values());
  sparkles_.clear();
}

}  // namespace glint
