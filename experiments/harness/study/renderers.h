// The renderers of a cell.
#pragma once

#include "experiments/harness/model/cell.h"
#include "experiments/harness/study/loaded_material.h"
#include "sim/render/renderer.h"

namespace glint {

Threshold threshold_of(const LoadedMaterial& loaded, const Setup& setup);

// `loaded` is the cell's material, and `maps` are its chain's or, before a bake, those that are loaded. All of the
// arguments must outlive the result.
Renderer renderer_of(const LoadedMaterial& loaded, const Cell& cell, const Material& maps,
                     Emission emission = Emission::kLights);
// Whatever the cell's chain.
Renderer truth_of(const LoadedMaterial& loaded, const Cell& cell, const Material& source,
                  Emission emission = Emission::kLights);

}  // namespace glint
