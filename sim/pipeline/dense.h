// The dense path: every pixel of a rectangle through every stage, under one light.
#pragma once

#include "sim/pipeline/sparkles.h"

namespace glintsim {

// `index` is the light's, for the sparkles to carry.
void find_densely(const Shot& shot, std::span<const GBuffer> cycle, const Rect& rect, const Light& light,
                  uint32_t index, const SparkleSink& take);

}  // namespace glintsim
