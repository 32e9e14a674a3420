// How bright a pixel must be to sparkle.
#pragma once

#include <optional>

#include "sim/scene/scene.h"
#include "sim/shading/light.h"
#include "sim/texture/material.h"
#include "sim/texture/shape.h"

namespace glint {

struct Threshold {
  float luminance = 0;
  Finish pigment{};      // that it comes from, as the decal draws it
  bool by_turn = false;  // a rig's lamps pass behind the face as it turns, so each turn has its own

  float under(const Lighting& lighting, const Light& light) const;
  // With this luminance under every light, if one is given.
  Threshold or_given(std::optional<float> given) const { return given ? Threshold{*given, pigment} : *this; }
};

// The plain pigment's diffuse plus 20 times its specular, at n = l = v, as the decal draws it. Under a rig, the lamps
// before the face make the diffuse, and the brightest direction makes the specular. Under a probe, each is the most
// that it can be. Of several lights, it gives the middle one's.
Threshold find_threshold(const Finish& pigment, const Decal& decal, const Lighting& lighting,
                         std::span<const Light> lights = {});

// The same, with its specular light only once.
float peak_luminance(const Finish& drawn, const Lighting& lighting, const Light& light);

// The same pigment as a dielectric, and no glossier than the default one.
Finish matt(const Finish& pigment);

// A dielectric with the median colour and roughness of the covered level-0 texels that write no normal; nothing if
// those are under a quarter of the covered texels. Past a million texels it looks at an even grid of them.
std::optional<Finish> estimate_pigment(const Material& material);

// Where the decal covers the skin at all, over the whole window; nothing if nowhere.
std::optional<Shape> covered_shape(const Material& material);

}  // namespace glint
