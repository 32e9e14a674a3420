// Everything that the simulator knows of a glitter: baked maps and the constants of the decal that draws them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "sim/texture/colour.h"
#include "sim/texture/mip_chain.h"
#include "sim/texture/window.h"

namespace glint {

// The normal is signed and in tangent space, x along u and y along v. Colour is linear; alpha is √coverage.
enum Channel : std::uint8_t { kNormalX, kNormalY, kMask, kRoughness, kMetalness, kRed, kGreen, kBlue, kAlpha };
constexpr int kChannelCount = 9;

using Maps = std::array<MipChain, kChannelCount>;

constexpr float kDielectricF0 = 0.04F;

// A smooth, opaque surface.
struct Finish {
  Rgb colour{};
  float roughness = 0.5F;
  float metalness = 0;

  // What it puts in a channel from kRoughness to kBlue.
  float operator[](int channel) const {
    return channel >= kRed ? colour[channel - kRed] : channel == kRoughness ? roughness : metalness;
  }

  // How much it reflects, head on.
  Rgb f0() const {
    const auto mixed = [&](float own) { return kDielectricF0 + metalness * (own - kDielectricF0); };
    return {mixed(colour[0]), mixed(colour[1]), mixed(colour[2])};
  }
  Maps maps() const {
    Maps maps;
    for (int channel = kRoughness; channel <= kBlue; ++channel) maps[channel].constant = (*this)[channel];
    maps[kMask].constant = maps[kAlpha].constant = 1;
    return maps;
  }
};

inline Finish default_pigment() { return {from_hex(0x6d4a7e), 0.5F, 0}; }
inline Finish default_skin() { return {from_hex(0xc8967d), 0.6F, 0}; }

struct Decal {
  bool reorients_normal = true;  // the game's mode 1; mode 0 replaces the skin's normal
  bool uses_mask = true;         // otherwise the colour map's alpha weighs the normal
  float diffuse_alpha = 1;
  float normal_alpha = 1;
  float surface_alpha = 1;
  float contrast = 0;
  float roughness_scale = 1;
  float roughness_bias = 0;
  float metalness_scale = 1;
  float metalness_bias = 0;
  Rgb tint = {1, 1, 1};
  float secondary_influence = 0;  // how much of the coverage the secondary mask takes away
  float secondary_uv_scale = 1;

  bool operator==(const Decal&) const = default;
};

// Flakes that glow whatever the light. The mask is in the mesh's own UVs.
struct Accent {
  MipChain mask;
  Rgb colour{};
  float ev = 10;  // a plain factor on the colour
};

struct Material {
  Window window;
  Size size;  // what "by level" goes by: the normal map's
  Maps maps;
  Decal decal;
  Maps skin = default_skin().maps();  // in the mesh's own UVs; its mask and alpha are unused
  std::optional<Accent> accent{};
  MipChain secondary_mask{};
  // Makes a part of a level whose planes in `maps` are empty. Readers go through `maps_holding`.
  std::function<Maps(int level, const Rect& rect)> draw{};
};

// Mode 1 fades normals that are nearly flat; they have full weight from 11.48° of tilt.
constexpr float kFadeSlope = 50;

inline float normal_z(float x, float y) { return std::sqrt(std::max(0.F, 1 - x * x - y * y)); }
inline float fade_weight(float x, float y) { return saturate(kFadeSlope - kFadeSlope * normal_z(x, y)); }

// Pixels above this metalness skip subsurface scattering.
constexpr float kScatterMetalnessLimit = 0.1F;

}  // namespace glint
