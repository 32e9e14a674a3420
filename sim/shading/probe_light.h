// A probe's light on a surface, by Karis's split sum (2013).
#pragma once

#include "sim/scene/scene.h"
#include "sim/shading/light.h"

namespace glint {

// Of uniform light, what a GGX lobe reflects: F0 times the first, plus the second.
std::array<float, 2> lobe_albedo(float cos_view, float roughness);

// Specular light, and diffuse light before albedo. With `slack_radians`, about the most that a normal so near can give.
void light_by_probe(const Light& light, const Lighting& lighting, const SurfaceSpan& surface, const RgbIn& to_view,
                    const float* slack_radians, int count, const RgbOut& specular, const RgbOut& diffuse);

// The most specular light that a finish can show when it is seen head on.
Rgb brightest_reflection(const Probe& probe, const Lighting& lighting, const Finish& finish);

}  // namespace glint
