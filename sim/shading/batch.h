// Kernels run on batches: short arrays that stay in the cache. A batch may be a run of one row or pixels picked from
// all over a tile. No lane depends on another, so a pixel gets the same bits either way.
#pragma once

#include <array>
#include <cstdint>

namespace glint {

constexpr int kBatchSize = 256;

struct alignas(64) Batch : std::array<float, kBatchSize> {};

// What the G-buffer holds for a pixel. The normal is a unit vector in world axes, or zero off the lid.
enum SurfaceChannel : std::uint8_t {
  kSurfaceX,
  kSurfaceY,
  kSurfaceZ,
  kSurfaceRoughness,
  kSurfaceMetalness,
  kAlbedo,  // and the two after it
  kSurfaceChannelCount = kAlbedo + 3
};

using SurfaceSpan = std::array<const float*, kSurfaceChannelCount>;
using RgbIn = std::array<const float*, 3>;
using RgbOut = std::array<float*, 3>;

struct RgbBatch : std::array<Batch, 3> {
  RgbIn in() const { return {(*this)[0].data(), (*this)[1].data(), (*this)[2].data()}; }
  RgbOut out() { return {(*this)[0].data(), (*this)[1].data(), (*this)[2].data()}; }
};

inline RgbIn grey(const Batch& values) { return {values.data(), values.data(), values.data()}; }

// The name of the instruction set that the kernels run on, such as AVX2.
const char* simd_target();

}  // namespace glint
