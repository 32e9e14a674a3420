// The decal's pixel program: filtered samples in, the G-buffer out.
#pragma once

#include "sim/shading/batch.h"
#include "sim/texture/material.h"

namespace glint {

// What a renderer does with the decal's output.
struct Blending {
  bool encoded_normals = true;  // lerp n / max|nᵢ|, as the G-buffer stores it; otherwise lerp unit normals
  bool fade = true;             // mode 1's saturate(50 − 50 z)
  int gbuffer_bits = 0;         // 0: not quantised
};

using Samples = std::array<const float*, kChannelCount>;
// Tangent, bitangent and normal in world axes; all null on a flat lid, all zero off a curved one.
using TangentFrames = std::array<const float*, 9>;

void blend_decal(const Decal& decal, const Blending& blending, const Samples& maps, const Samples& skin,
                 const TangentFrames& frames, int count, const std::array<float*, kSurfaceChannelCount>& gbuffer,
                 const float* secondary_mask = nullptr);

// The slope by which `contrast` steepens the colour map's alpha about ½.
inline float contrast_slope(const Decal& decal) { return static_cast<float>(std::tan((decal.contrast + 1) * kPi / 4)); }

}  // namespace glint
