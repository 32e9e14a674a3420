// A conservative bound on each pixel's brightness under each light.
#pragma once

#include "sim/pipeline/shot.h"

namespace glintsim {

// Sets a light's bit for each pixel of `rect` that may pass the threshold under it, in any frame. `hot` covers
// `hot_rect` row by row. Returns the most diffuse light that any pixel of the G-buffers can have.
float mark_hot_pixels(const Shot& shot, std::span<const GBuffer> cycle, const Rect& rect,
                      std::span<const Incidence> lights, const Rect& hot_rect, std::span<uint64_t> hot);

}  // namespace glintsim
