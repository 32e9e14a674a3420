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
  Finish pigment{};  // that it comes from, as the decal draws it
};

// The plain pigment's diffuse plus 20 times its specular, at n = l = v, as the decal draws it. Under a rig,
// all of the lamps make the diffuse and the brightest makes the specular; under a probe, each is the most that it can
// be.
Threshold find_threshold(const Finish& pigment, const Decal& decal, const Lighting& lighting, const Light& light = {});

// A dielectric with the median colour and roughness of the covered level-0 texels that write no normal; nothing if
// those are under a quarter of the covered texels. Past a million texels it looks at an even grid of them.
std::optional<Finish> estimate_pigment(const Material& material);

// Where the decal covers the skin at all, over the whole window; nothing if nowhere.
std::optional<Shape> covered_shape(const Material& material);

}  // namespace glint
